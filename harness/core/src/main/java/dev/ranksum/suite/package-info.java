/** The contract of a test runner, and how one of its tests is launched and found to have passed. */
@NullMarked
package dev.ranksum.suite;

import org.jspecify.annotations.NullMarked;
