/** The runtimes by name. */
@NullMarked
package dev.ranksum.launch.runtimes;

import org.jspecify.annotations.NullMarked;
