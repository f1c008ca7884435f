/**
 * Renders a run's results as files. A report is one class and a line in {@code Reports}; each is
 * made from the results alone.
 */
@NullMarked
package dev.ranksum.report;

import org.jspecify.annotations.NullMarked;
