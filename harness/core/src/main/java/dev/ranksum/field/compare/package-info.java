/** Goes through every cell of one field to summarise it, or of two to compare them. */
@NullMarked
package dev.ranksum.field.compare;

import org.jspecify.annotations.NullMarked;
