/**
 * Draws a case's results as figures: shapes and labels with positions, which a template spells as
 * SVG.
 */
@NullMarked
package dev.ranksum.chart;

import org.jspecify.annotations.NullMarked;
