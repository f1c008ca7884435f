/**
 * The revision that a case is compared with: its own scenario, and what it has to borrow from the
 * work tree.
 */
@NullMarked
package dev.ranksum.run.base;

import org.jspecify.annotations.NullMarked;
