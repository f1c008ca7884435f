/** The library that counts and times the MPI calls of each rank. */
@NullMarked
package dev.ranksum.instrument.probe;

import org.jspecify.annotations.NullMarked;
