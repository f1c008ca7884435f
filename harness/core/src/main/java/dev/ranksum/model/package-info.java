/**
 * The immutable values that the stages pass to each other, and the two kinds of fault that they
 * raise.
 */
@NullMarked
package dev.ranksum.model;

import org.jspecify.annotations.NullMarked;
