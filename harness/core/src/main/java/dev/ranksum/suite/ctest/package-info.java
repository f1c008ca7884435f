/** Reads CTest's listing, and follows its rules for fixtures, environments and patterns. */
@NullMarked
package dev.ranksum.suite.ctest;

import org.jspecify.annotations.NullMarked;
