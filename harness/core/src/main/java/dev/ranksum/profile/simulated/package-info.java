/** The profile of a launch under SimGrid, which is put together from its trace and its log. */
@NullMarked
package dev.ranksum.profile.simulated;

import org.jspecify.annotations.NullMarked;
