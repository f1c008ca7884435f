/** The files that formats read, and their lines. */
@NullMarked
package dev.ranksum.profile.input;

import org.jspecify.annotations.NullMarked;
