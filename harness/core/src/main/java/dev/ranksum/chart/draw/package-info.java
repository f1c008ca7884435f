/** What figures are drawn with: axes, shapes, shades and captions on a canvas. */
@NullMarked
package dev.ranksum.chart.draw;

import org.jspecify.annotations.NullMarked;
