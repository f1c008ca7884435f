/**
 * What the instruments that use Valgrind share: how each program and rank of a launch is brought
 * under it, and the proof that none was missed.
 */
@NullMarked
package dev.ranksum.instrument.valgrind;

import org.jspecify.annotations.NullMarked;
