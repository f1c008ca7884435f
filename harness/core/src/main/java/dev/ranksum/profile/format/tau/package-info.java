/** TAU: its raw profiles, and the text of its {@code pprof}. */
@NullMarked
package dev.ranksum.profile.format.tau;

import org.jspecify.annotations.NullMarked;
