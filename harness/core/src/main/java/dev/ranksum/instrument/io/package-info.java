/** Counts a program's opens, reads, writes, syncs and metadata calls, as the kernel sees them. */
@NullMarked
package dev.ranksum.instrument.io;

import org.jspecify.annotations.NullMarked;
