/** SimGrid traces and SWIFT logs: reading, checking, converting and writing them. */
@NullMarked
package dev.ranksum.trace;

import org.jspecify.annotations.NullMarked;
