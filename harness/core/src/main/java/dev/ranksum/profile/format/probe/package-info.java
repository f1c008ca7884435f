/** The records of Ranksum's own probe. */
@NullMarked
package dev.ranksum.profile.format.probe;

import org.jspecify.annotations.NullMarked;
