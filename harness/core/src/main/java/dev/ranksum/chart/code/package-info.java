/** Shows where in the code a metric arises: as a flame graph, by function and by source line. */
@NullMarked
package dev.ranksum.chart.code;

import org.jspecify.annotations.NullMarked;
