/** Turns verdicts and their reasons into sentences: what moved, where, and what to do. */
@NullMarked
package dev.ranksum.explain;

import org.jspecify.annotations.NullMarked;
