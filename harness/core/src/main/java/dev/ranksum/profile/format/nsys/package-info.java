/** The statistics that Nsight Systems prints: kernels, copies and CUDA's functions. */
@NullMarked
package dev.ranksum.profile.format.nsys;

import org.jspecify.annotations.NullMarked;
