/** Finds arguments, inputs and ranks with which a program runs briefly, by launching it. */
@NullMarked
package dev.ranksum.setup.launch;

import org.jspecify.annotations.NullMarked;
