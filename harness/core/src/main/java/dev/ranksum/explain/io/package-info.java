/** What a finding says of the files behind a count of I/O. */
@NullMarked
package dev.ranksum.explain.io;

import org.jspecify.annotations.NullMarked;
