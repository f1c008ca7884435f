/** Builds a case's instruments, and joins the wrappers of each launch into one script. */
@NullMarked
package dev.ranksum.instrument.chain;

import org.jspecify.annotations.NullMarked;
