/** Runs cases in the allocations of a batch scheduler. Each scheduler has a package beneath. */
@NullMarked
package dev.ranksum.launch.batch;

import org.jspecify.annotations.NullMarked;
