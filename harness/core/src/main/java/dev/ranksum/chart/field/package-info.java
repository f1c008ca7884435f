/** Figures of how an output field differs. */
@NullMarked
package dev.ranksum.chart.field;

import org.jspecify.annotations.NullMarked;
