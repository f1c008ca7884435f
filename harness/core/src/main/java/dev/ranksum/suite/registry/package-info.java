/** The test runners by their key. */
@NullMarked
package dev.ranksum.suite.registry;

import org.jspecify.annotations.NullMarked;
