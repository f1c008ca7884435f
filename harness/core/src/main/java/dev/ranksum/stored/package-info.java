/**
 * What the JSON of baselines, results and history shares. A record of the model is stored as it is
 * where it has the file's shape, so the names of its components are part of the format. Elsewhere a
 * file has records of its own.
 */
@NullMarked
package dev.ranksum.stored;

import org.jspecify.annotations.NullMarked;
