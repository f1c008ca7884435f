/** Caliper's three kinds of output, each read into one profile by call path and rank. */
@NullMarked
package dev.ranksum.profile.format.caliper;

import org.jspecify.annotations.NullMarked;
