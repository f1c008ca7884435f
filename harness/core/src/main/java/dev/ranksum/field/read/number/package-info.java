/** Numbers in text, for the readers that meet millions of them. */
@NullMarked
package dev.ranksum.field.read.number;

import org.jspecify.annotations.NullMarked;
