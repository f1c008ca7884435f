/**
 * Holds a program to what the MPI standard promises. A library logs each rank's calls, and the
 * checks listen to the replay of those logs.
 */
@NullMarked
package dev.ranksum.instrument.safety;

import org.jspecify.annotations.NullMarked;
