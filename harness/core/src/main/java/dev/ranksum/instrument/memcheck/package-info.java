/**
 * Finds invalid uses of memory with Valgrind's Memcheck, and tells the program's from those of MPI.
 */
@NullMarked
package dev.ranksum.instrument.memcheck;

import org.jspecify.annotations.NullMarked;
