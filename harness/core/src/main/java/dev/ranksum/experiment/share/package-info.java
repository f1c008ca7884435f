/** How cases that run side by side share the cores of this machine, and which must not. */
@NullMarked
package dev.ranksum.experiment.share;

import org.jspecify.annotations.NullMarked;
