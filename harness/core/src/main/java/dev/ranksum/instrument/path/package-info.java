/**
 * The critical path of a launch: its logs, replayed on a clock that counts work, and on a fixed
 * model of a network.
 */
@NullMarked
package dev.ranksum.instrument.path;

import org.jspecify.annotations.NullMarked;
