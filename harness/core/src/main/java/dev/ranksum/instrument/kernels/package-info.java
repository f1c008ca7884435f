/** Counts the launches, fences, copies and allocations of a program that uses Kokkos. */
@NullMarked
package dev.ranksum.instrument.kernels;

import org.jspecify.annotations.NullMarked;
