/** The simulated times that SimGrid writes: the log of a replay, and the Paje trace. */
@NullMarked
package dev.ranksum.profile.format.simgrid;

import org.jspecify.annotations.NullMarked;
