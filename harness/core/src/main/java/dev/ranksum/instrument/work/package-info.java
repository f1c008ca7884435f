/** Counts a program's instructions and cache misses under Valgrind, outside MPI. */
@NullMarked
package dev.ranksum.instrument.work;

import org.jspecify.annotations.NullMarked;
