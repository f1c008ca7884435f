/** Lists a project's pytest suite, and launches one of its tests alone. */
@NullMarked
package dev.ranksum.suite.pytest;

import org.jspecify.annotations.NullMarked;
