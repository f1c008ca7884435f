/**
 * What the binary formats share: reading a box out of bytes that lie at regular distances, and the
 * attributes that mark fill values and packed numbers.
 */
@NullMarked
package dev.ranksum.field.read.binary;

import org.jspecify.annotations.NullMarked;
