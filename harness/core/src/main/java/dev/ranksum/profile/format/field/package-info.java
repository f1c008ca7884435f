/** Output arrays as metrics, one a variable. */
@NullMarked
package dev.ranksum.profile.format.field;

import org.jspecify.annotations.NullMarked;
