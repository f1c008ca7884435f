/**
 * Shared builds that keep their folders between runs. A folder is built on only while all that went
 * into it is accounted for, and any doubt starts it afresh.
 */
@NullMarked
package dev.ranksum.launch.keep;

import org.jspecify.annotations.NullMarked;
