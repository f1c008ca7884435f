/** What the readers of timer libraries share: call paths, printed reports and their values. */
@NullMarked
package dev.ranksum.profile.format.timing;

import org.jspecify.annotations.NullMarked;
