/** The JSON of fields, which baselines and results share. */
@NullMarked
package dev.ranksum.stored.field;

import org.jspecify.annotations.NullMarked;
