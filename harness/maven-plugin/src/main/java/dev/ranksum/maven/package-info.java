/**
 * The Maven goals. Each turns its properties into a command line, and that command's exit code into
 * the build's result.
 */
@NullMarked
package dev.ranksum.maven;

import org.jspecify.annotations.NullMarked;
