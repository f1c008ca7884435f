/** The output of benchmarks, one class each. */
@NullMarked
package dev.ranksum.profile.format.benchmark;

import org.jspecify.annotations.NullMarked;
