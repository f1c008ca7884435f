/**
 * Judges metrics against baselines and tolerances, and says in words what moved. It does no I/O.
 */
@NullMarked
package dev.ranksum.verdict;

import org.jspecify.annotations.NullMarked;
