/**
 * Looks into a built side: the installed files that it runs, and the functions and source lines
 * behind its addresses.
 */
@NullMarked
package dev.ranksum.experiment.inspect;

import org.jspecify.annotations.NullMarked;
