/** A run's own folder, and how its report gets to where users look for it. */
@NullMarked
package dev.ranksum.run.publish;

import org.jspecify.annotations.NullMarked;
