/** The profilers that come with AMReX and Kokkos. */
@NullMarked
package dev.ranksum.profile.format.framework;

import org.jspecify.annotations.NullMarked;
