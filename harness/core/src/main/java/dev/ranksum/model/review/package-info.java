/** What a reviewer must know beside the verdicts: how the gates and the code have changed. */
@NullMarked
package dev.ranksum.model.review;

import org.jspecify.annotations.NullMarked;
