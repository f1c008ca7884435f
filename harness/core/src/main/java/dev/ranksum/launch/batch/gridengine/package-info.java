/** Grid Engine: its job script and its commands. */
@NullMarked
package dev.ranksum.launch.batch.gridengine;

import org.jspecify.annotations.NullMarked;
