/** The library that counts and times the MPI calls of each rank, and finds their sites. */
@NullMarked
package dev.ranksum.instrument.probe;

import org.jspecify.annotations.NullMarked;
