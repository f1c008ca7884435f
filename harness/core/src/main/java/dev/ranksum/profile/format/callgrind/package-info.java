/** Callgrind's files, as it writes them for anyone, and as Ranksum's count of work leaves them. */
@NullMarked
package dev.ranksum.profile.format.callgrind;

import org.jspecify.annotations.NullMarked;
