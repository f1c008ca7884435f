/**
 * Runs cases in the allocations of a batch scheduler. A scheduler is a package beneath, with one
 * {@code Scheduler}, and a line in {@code Runtimes}.
 */
@NullMarked
package dev.ranksum.launch.batch;

import org.jspecify.annotations.NullMarked;
