/** What follows for one case from the measurements of a group of cases. */
@NullMarked
package dev.ranksum.model.derived;

import org.jspecify.annotations.NullMarked;
