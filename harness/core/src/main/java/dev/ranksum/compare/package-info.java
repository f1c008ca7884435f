/**
 * Launches a case, alone or in turns with its base, until its verdicts are clear. Runs,
 * confirmations and bisections all go through it.
 */
@NullMarked
package dev.ranksum.compare;

import org.jspecify.annotations.NullMarked;
