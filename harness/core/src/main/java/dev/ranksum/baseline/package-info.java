/** Reads baseline files, and writes them when results are approved. Nothing else writes there. */
@NullMarked
package dev.ranksum.baseline;

import org.jspecify.annotations.NullMarked;
