/**
 * Version 1 of a baseline file, which is only read: one metric a line, and one approval for all.
 */
@NullMarked
package dev.ranksum.stored.baseline.first;

import org.jspecify.annotations.NullMarked;
