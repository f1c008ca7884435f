/**
 * The options of a run, each declared once in {@code OptionTable}, and the cases that they select.
 */
@NullMarked
package dev.ranksum.run.plan;

import org.jspecify.annotations.NullMarked;
