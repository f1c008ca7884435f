/** Fills in {@code {{ }}}, so that a value stays text in a shell command. */
@NullMarked
package dev.ranksum.scenario.template;

import org.jspecify.annotations.NullMarked;
