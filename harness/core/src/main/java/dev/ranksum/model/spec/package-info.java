/** What the scenarios ask for: cases, their programs, sites and tolerances. */
@NullMarked
package dev.ranksum.model.spec;

import org.jspecify.annotations.NullMarked;
