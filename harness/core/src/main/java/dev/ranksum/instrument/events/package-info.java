/**
 * The log of each rank's MPI events, and its replay without buffering. A {@link
 * dev.ranksum.instrument.events.Listener} is told what happens; this package judges nothing.
 */
@NullMarked
package dev.ranksum.instrument.events;

import org.jspecify.annotations.NullMarked;
