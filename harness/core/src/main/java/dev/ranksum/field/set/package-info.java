/**
 * The files of one launch as variables: which reader opens each, and how their parts belong
 * together.
 */
@NullMarked
package dev.ranksum.field.set;

import org.jspecify.annotations.NullMarked;
