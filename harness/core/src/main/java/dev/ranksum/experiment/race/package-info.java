/** What a launch gives whose wildcards are matched in another order. */
@NullMarked
package dev.ranksum.experiment.race;

import org.jspecify.annotations.NullMarked;
