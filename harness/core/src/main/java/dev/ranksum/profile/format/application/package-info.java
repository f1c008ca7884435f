/** The timers and logs of simulation codes, one class each. */
@NullMarked
package dev.ranksum.profile.format.application;

import org.jspecify.annotations.NullMarked;
