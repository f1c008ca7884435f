/**
 * Judges measurements against baselines, the base, limits and other cases. It does no I/O, and
 * writes no sentences.
 */
@NullMarked
package dev.ranksum.verdict;

import org.jspecify.annotations.NullMarked;
