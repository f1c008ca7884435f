/** Finds the lines of code that differ from a run's base. */
@NullMarked
package dev.ranksum.run.reach;

import org.jspecify.annotations.NullMarked;
