/** Why a critical path has moved, and where. */
@NullMarked
package dev.ranksum.explain.path;

import org.jspecify.annotations.NullMarked;
