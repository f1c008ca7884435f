/** Git, checkouts of other revisions, and hashes of what a case is built from. */
@NullMarked
package dev.ranksum.vcs;

import org.jspecify.annotations.NullMarked;
