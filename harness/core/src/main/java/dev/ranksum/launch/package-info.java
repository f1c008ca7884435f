/**
 * Runs commands where a case asks for it, times them, and leaves no process behind. A runtime is
 * one class and a line in {@code Runtimes}.
 */
@NullMarked
package dev.ranksum.launch;

import org.jspecify.annotations.NullMarked;
