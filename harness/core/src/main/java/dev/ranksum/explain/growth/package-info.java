/** The words for a predicted count, and for a count that follows no law. */
@NullMarked
package dev.ranksum.explain.growth;

import org.jspecify.annotations.NullMarked;
