/** The heap counter: its library, and the reader of what that leaves of each process. */
@NullMarked
package dev.ranksum.instrument.memory;

import org.jspecify.annotations.NullMarked;
