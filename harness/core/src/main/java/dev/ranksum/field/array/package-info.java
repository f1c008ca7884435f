/** Arrays of numbers in files, which are read a box at a time. Readers implement these types. */
@NullMarked
package dev.ranksum.field.array;

import org.jspecify.annotations.NullMarked;
