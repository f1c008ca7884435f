/** Users' own output, as CSV, as JSON or by a pattern. */
@NullMarked
package dev.ranksum.profile.format.generic;

import org.jspecify.annotations.NullMarked;
