/**
 * What the instruments share that count at full speed, from a library in each process: their
 * wrappers, and the records of those processes.
 */
@NullMarked
package dev.ranksum.instrument.preload;

import org.jspecify.annotations.NullMarked;
