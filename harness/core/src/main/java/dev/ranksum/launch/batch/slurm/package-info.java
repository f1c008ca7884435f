/** Slurm: its job script, its commands and its launcher. */
@NullMarked
package dev.ranksum.launch.batch.slurm;

import org.jspecify.annotations.NullMarked;
