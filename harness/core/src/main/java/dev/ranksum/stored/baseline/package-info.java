/** The format of a baseline file. */
@NullMarked
package dev.ranksum.stored.baseline;

import org.jspecify.annotations.NullMarked;
