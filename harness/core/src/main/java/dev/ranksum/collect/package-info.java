/** Chooses and configures the format that reads a launch's output. */
@NullMarked
package dev.ranksum.collect;

import org.jspecify.annotations.NullMarked;
