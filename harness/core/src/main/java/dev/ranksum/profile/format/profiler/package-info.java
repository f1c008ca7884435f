/** The reports of profilers that one class can read. */
@NullMarked
package dev.ranksum.profile.format.profiler;

import org.jspecify.annotations.NullMarked;
