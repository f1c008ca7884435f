/**
 * Keeps a small record of each run in a folder, and finds where a metric changed its level over
 * them.
 */
@NullMarked
package dev.ranksum.history;

import org.jspecify.annotations.NullMarked;
