/**
 * File operations that several stages share: atomic writes, locks between processes, and whole
 * trees.
 */
@NullMarked
package dev.ranksum.files;

import org.jspecify.annotations.NullMarked;
