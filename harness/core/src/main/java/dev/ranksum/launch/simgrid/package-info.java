/** The files and the command line of SimGrid. */
@NullMarked
package dev.ranksum.launch.simgrid;

import org.jspecify.annotations.NullMarked;
