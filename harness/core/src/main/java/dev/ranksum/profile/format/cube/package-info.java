/** Cube 4 archives, as Score-P and Scalasca write them. */
@NullMarked
package dev.ranksum.profile.format.cube;

import org.jspecify.annotations.NullMarked;
