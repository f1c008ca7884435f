/** Compares the fields that baselines and runs name, from the files that those have kept. */
@NullMarked
package dev.ranksum.field;

import org.jspecify.annotations.NullMarked;
