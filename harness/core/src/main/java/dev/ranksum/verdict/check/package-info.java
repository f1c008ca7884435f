/** The checks that need no baseline: limits, and agreement between cases. */
@NullMarked
package dev.ranksum.verdict.check;

import org.jspecify.annotations.NullMarked;
