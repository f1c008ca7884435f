/** What a whole run's findings come to: their causes, their lines, and the changes to the gates. */
@NullMarked
package dev.ranksum.explain.review;

import org.jspecify.annotations.NullMarked;
