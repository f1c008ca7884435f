/** Flux: its job script, its commands and its launcher. */
@NullMarked
package dev.ranksum.launch.batch.flux;

import org.jspecify.annotations.NullMarked;
