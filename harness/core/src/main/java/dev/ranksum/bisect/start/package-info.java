/**
 * What to search for, and between which commits: from the command line, the last run and the
 * baselines.
 */
@NullMarked
package dev.ranksum.bisect.start;

import org.jspecify.annotations.NullMarked;
