/** Helps a project to start: the files of {@code init}, and the checks of {@code doctor}. */
@NullMarked
package dev.ranksum.setup;

import org.jspecify.annotations.NullMarked;
