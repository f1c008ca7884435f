/** What metrics are held to: approved values, and who approved them. */
@NullMarked
package dev.ranksum.model.baseline;

import org.jspecify.annotations.NullMarked;
