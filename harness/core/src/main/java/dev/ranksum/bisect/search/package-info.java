/**
 * Finds where a loss came in, from a graph of commits and an oracle. It launches and reads nothing.
 */
@NullMarked
package dev.ranksum.bisect.search;

import org.jspecify.annotations.NullMarked;
