/** The format of {@code results.json}. */
@NullMarked
package dev.ranksum.stored.results;

import org.jspecify.annotations.NullMarked;
