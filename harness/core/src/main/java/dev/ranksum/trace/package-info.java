/**
 * SimGrid and SWIFT traces: reading, checking, converting and writing them, and the profile of a
 * simulated launch.
 */
@NullMarked
package dev.ranksum.trace;

import org.jspecify.annotations.NullMarked;
