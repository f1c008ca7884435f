/** The runtimes and the schedulers by name, and what a run may ask of them beforehand. */
@NullMarked
package dev.ranksum.launch.runtimes;

import org.jspecify.annotations.NullMarked;
