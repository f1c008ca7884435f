/** Reads the key that names the size of the real runs. */
@NullMarked
package dev.ranksum.scenario.growth;

import org.jspecify.annotations.NullMarked;
