/** GPTL's tables of one process, and its summary of all. */
@NullMarked
package dev.ranksum.profile.format.gptl;

import org.jspecify.annotations.NullMarked;
