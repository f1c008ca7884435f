/** The files that formats read: their first bytes, lines, fields and numbers. */
@NullMarked
package dev.ranksum.input;

import org.jspecify.annotations.NullMarked;
