/** Predicts a count at the size of the real runs, from the laws of its lines of code. */
@NullMarked
package dev.ranksum.derive.growth;

import org.jspecify.annotations.NullMarked;
