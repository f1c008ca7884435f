/**
 * The command line: the only place that touches the standard streams. {@code Ranksum} is its one
 * supported class.
 */
@NullMarked
package dev.ranksum.cli;

import org.jspecify.annotations.NullMarked;
