/** SimGrid and SWIFT traces: checks, converts and writes them. */
@NullMarked
package dev.ranksum.trace;

import org.jspecify.annotations.NullMarked;
