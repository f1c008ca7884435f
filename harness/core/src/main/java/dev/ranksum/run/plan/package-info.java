/** What a run is asked to do, and the cases that this selects. */
@NullMarked
package dev.ranksum.run.plan;

import org.jspecify.annotations.NullMarked;
