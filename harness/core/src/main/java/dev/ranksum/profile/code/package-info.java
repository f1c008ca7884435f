/** Costs by their place in a program, as readers find them, and how they become a breakdown. */
@NullMarked
package dev.ranksum.profile.code;

import org.jspecify.annotations.NullMarked;
