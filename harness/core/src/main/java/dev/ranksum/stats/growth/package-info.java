/** Finds the law by which a series of counts grows with the size of a problem. */
@NullMarked
package dev.ranksum.stats.growth;

import org.jspecify.annotations.NullMarked;
