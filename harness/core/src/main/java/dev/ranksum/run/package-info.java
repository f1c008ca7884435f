/**
 * Takes cases through the stages: plans a run, launches and judges each case, and publishes the
 * reports.
 */
@NullMarked
package dev.ranksum.run;

import org.jspecify.annotations.NullMarked;
