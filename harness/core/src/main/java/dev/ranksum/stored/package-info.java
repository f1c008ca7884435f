/**
 * The JSON of baselines and results, in records of its own, so that the model can change while the
 * formats do not.
 */
@NullMarked
package dev.ranksum.stored;

import org.jspecify.annotations.NullMarked;
