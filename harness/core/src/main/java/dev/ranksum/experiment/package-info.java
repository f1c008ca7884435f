/** Measures one case at one revision, or at two in turns. It needs no run and no report. */
@NullMarked
package dev.ranksum.experiment;

import org.jspecify.annotations.NullMarked;
