/**
 * Runs in the build, and is no part of the jar. It packs Ranksum with a Java of its own, as an
 * archive and as a wheel.
 */
@NullMarked
package dev.ranksum.distribution;

import org.jspecify.annotations.NullMarked;
