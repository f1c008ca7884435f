/**
 * File operations that several stages share: bytes to text, atomic writes, locks between processes,
 * and whole trees.
 */
@NullMarked
package dev.ranksum.files;

import org.jspecify.annotations.NullMarked;
