/** What judging gives: verdicts, their reasons, and the results of cases and runs. */
@NullMarked
package dev.ranksum.model.result;

import org.jspecify.annotations.NullMarked;
