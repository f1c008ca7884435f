/** Finds a project's CTest and pytest suites, and what they need to be listed and run. */
@NullMarked
package dev.ranksum.setup.suite;

import org.jspecify.annotations.NullMarked;
