/**
 * What the JSON of baselines, results and history shares. Each file has records of its own, so that
 * the model can change while the formats do not.
 */
@NullMarked
package dev.ranksum.stored;

import org.jspecify.annotations.NullMarked;
