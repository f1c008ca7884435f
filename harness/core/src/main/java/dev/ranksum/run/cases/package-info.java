/**
 * Takes one case of a run from an empty folder to its verdict: against its baseline, against
 * another revision, or the one and then the other.
 */
@NullMarked
package dev.ranksum.run.cases;

import org.jspecify.annotations.NullMarked;
