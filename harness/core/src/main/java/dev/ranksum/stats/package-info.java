/** Pure numbers: shifts, intervals and change points. It knows no metric and no words. */
@NullMarked
package dev.ranksum.stats;

import org.jspecify.annotations.NullMarked;
