/** Time-independent traces, read as profiles. */
@NullMarked
package dev.ranksum.profile.format.trace;

import org.jspecify.annotations.NullMarked;
