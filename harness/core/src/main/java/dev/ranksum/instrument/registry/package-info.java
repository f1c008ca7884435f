/** The instruments that a case can ask for. */
@NullMarked
package dev.ranksum.instrument.registry;

import org.jspecify.annotations.NullMarked;
