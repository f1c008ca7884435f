/** LSF: its job script and its commands. */
@NullMarked
package dev.ranksum.launch.batch.lsf;

import org.jspecify.annotations.NullMarked;
