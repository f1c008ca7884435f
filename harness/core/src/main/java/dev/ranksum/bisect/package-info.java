/** Finds the commit that caused a finding. It does not change the results of the last run. */
@NullMarked
package dev.ranksum.bisect;

import org.jspecify.annotations.NullMarked;
