/** The scratch copy of a project in which {@code init} tries things, and its time limit. */
@NullMarked
package dev.ranksum.setup.trial;

import org.jspecify.annotations.NullMarked;
