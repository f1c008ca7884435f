/**
 * Finds which changed lines the cases ran, from the executed addresses and the programs' line
 * tables.
 */
@NullMarked
package dev.ranksum.experiment.reach;

import org.jspecify.annotations.NullMarked;
