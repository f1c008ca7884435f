/** Finds how a project is built, and which programs that makes, by building a scratch copy. */
@NullMarked
package dev.ranksum.setup.build;

import org.jspecify.annotations.NullMarked;
