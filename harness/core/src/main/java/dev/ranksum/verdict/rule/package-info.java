/** One rule for each kind of metric. A rule returns its reasons as data. */
@NullMarked
package dev.ranksum.verdict.rule;

import org.jspecify.annotations.NullMarked;
