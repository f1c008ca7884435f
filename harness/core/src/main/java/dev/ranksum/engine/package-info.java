/**
 * The JUnit Platform engine whose tests are the cases. The command line, the Maven plugin and an
 * IDE's suite all run through it.
 */
@NullMarked
package dev.ranksum.engine;

import org.jspecify.annotations.NullMarked;
