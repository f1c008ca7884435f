/** Reads tables of numbers in text, as programs print them and spreadsheets save them. */
@NullMarked
package dev.ranksum.field.read.table;

import org.jspecify.annotations.NullMarked;
