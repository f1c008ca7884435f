/**
 * Reads profiles and benchmark output into metrics. A format is one class and a line in {@code
 * Formats}; readers stream into a {@code Sink}.
 */
@NullMarked
package dev.ranksum.profile;

import org.jspecify.annotations.NullMarked;
