/** Builds revisions of one case, launches them in pairs, and reads one metric from the result. */
@NullMarked
package dev.ranksum.bisect.measure;

import org.jspecify.annotations.NullMarked;
