/** Where the files of fields lie: with a run, and as references beside the baselines. */
@NullMarked
package dev.ranksum.field.store;

import org.jspecify.annotations.NullMarked;
