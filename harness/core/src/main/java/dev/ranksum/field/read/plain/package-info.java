/** Files that are one nameless array: NumPy's, and bare numbers whose shape the user states. */
@NullMarked
package dev.ranksum.field.read.plain;

import org.jspecify.annotations.NullMarked;
