/** Reduces measurements over threads, ranks and launches as they are read. */
@NullMarked
package dev.ranksum.profile.reduce;

import org.jspecify.annotations.NullMarked;
