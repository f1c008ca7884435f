/** Chooses and configures the format that reads a launch's output. */
@NullMarked
package dev.ranksum.profile.collect;

import org.jspecify.annotations.NullMarked;
