/**
 * Splits tables in text for {@code csv}, {@code table} and {@code field}: separators, quotes,
 * decimal marks, comments, titles and empty rows.
 */
@NullMarked
package dev.ranksum.input.table;

import org.jspecify.annotations.NullMarked;
