/**
 * What wraps a launch to measure it. An instrument is one package beneath, and a line in {@code
 * Instruments}.
 */
@NullMarked
package dev.ranksum.instrument;

import org.jspecify.annotations.NullMarked;
