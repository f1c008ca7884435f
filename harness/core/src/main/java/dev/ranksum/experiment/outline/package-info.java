/** Tells the statements of a source file from its comments and declarations, by its text alone. */
@NullMarked
package dev.ranksum.experiment.outline;

import org.jspecify.annotations.NullMarked;
