/**
 * Why a launch hung or failed: the line of its output that gives the cause, and what the records of
 * the watch tell of its ranks.
 */
@NullMarked
package dev.ranksum.experiment.diagnosis;

import org.jspecify.annotations.NullMarked;
