/** Makes a user's shell text stop at its first failure, and tells at which line it did. */
@NullMarked
package dev.ranksum.launch.shell;

import org.jspecify.annotations.NullMarked;
