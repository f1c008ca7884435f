/** Tells a reviewer what a change did to the gates, and what else differs about a red case. */
@NullMarked
package dev.ranksum.run.review;

import org.jspecify.annotations.NullMarked;
