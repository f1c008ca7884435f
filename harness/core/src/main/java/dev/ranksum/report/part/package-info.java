/** Small pieces of the pages, which need nothing of the reports around them. */
@NullMarked
package dev.ranksum.report.part;

import org.jspecify.annotations.NullMarked;
