/** The figures of a critical path. */
@NullMarked
package dev.ranksum.chart.path;

import org.jspecify.annotations.NullMarked;
