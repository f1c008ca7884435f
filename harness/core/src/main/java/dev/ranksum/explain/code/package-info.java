/** How the functions and lines behind a metric have changed. */
@NullMarked
package dev.ranksum.explain.code;

import org.jspecify.annotations.NullMarked;
