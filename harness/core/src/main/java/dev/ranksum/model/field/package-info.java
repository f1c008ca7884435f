/**
 * What is known of an output field without its cells: its files, its summary, and how it differs
 * from another.
 */
@NullMarked
package dev.ranksum.model.field;

import org.jspecify.annotations.NullMarked;
