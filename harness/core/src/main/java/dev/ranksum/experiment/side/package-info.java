/** One revision of a case: builds it, launches it and reads its profiles. */
@NullMarked
package dev.ranksum.experiment.side;

import org.jspecify.annotations.NullMarked;
