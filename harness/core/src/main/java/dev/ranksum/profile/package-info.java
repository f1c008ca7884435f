/**
 * The contract between a format and whatever takes its values: a {@code Format} streams
 * measurements into a {@code Sink}.
 */
@NullMarked
package dev.ranksum.profile;

import org.jspecify.annotations.NullMarked;
