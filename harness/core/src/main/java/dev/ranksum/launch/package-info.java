/**
 * What every runtime is given and gives back: steps, their outcomes, and the machine. {@code stage}
 * says what a runtime does, and each runtime has a package beside that.
 */
@NullMarked
package dev.ranksum.launch;

import org.jspecify.annotations.NullMarked;
