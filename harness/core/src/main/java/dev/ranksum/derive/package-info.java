/**
 * Works out more about each case from the measurements of a group of cases. It knows no baseline.
 */
@NullMarked
package dev.ranksum.derive;

import org.jspecify.annotations.NullMarked;
