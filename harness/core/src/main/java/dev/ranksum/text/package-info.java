/**
 * Small text tools that every stage shares: globs, quoting, suggestions, names and numbers for
 * people.
 */
@NullMarked
package dev.ranksum.text;

import org.jspecify.annotations.NullMarked;
