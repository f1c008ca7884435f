/** A run's own folder, how its report gets to where users look for it, and whether it is stale. */
@NullMarked
package dev.ranksum.run.publish;

import org.jspecify.annotations.NullMarked;
