/** OpenPBS and PBS Professional: their job script and their commands. */
@NullMarked
package dev.ranksum.launch.batch.pbs;

import org.jspecify.annotations.NullMarked;
