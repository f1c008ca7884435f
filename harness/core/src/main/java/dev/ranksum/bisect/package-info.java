/**
 * Finds the commit that a finding came in with. It stands beside a run, and leaves that run's
 * results as they are.
 */
@NullMarked
package dev.ranksum.bisect;

import org.jspecify.annotations.NullMarked;
