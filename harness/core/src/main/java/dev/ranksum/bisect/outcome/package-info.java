/** What a bisection found, in words and as a report. */
@NullMarked
package dev.ranksum.bisect.outcome;

import org.jspecify.annotations.NullMarked;
