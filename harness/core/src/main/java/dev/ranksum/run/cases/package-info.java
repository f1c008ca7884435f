/** Launches each case of a run, alone or beside a base, and judges it once its group has run. */
@NullMarked
package dev.ranksum.run.cases;

import org.jspecify.annotations.NullMarked;
