/**
 * Where the commands' words go: the terminal, with its colours and Ctrl-C, and a CI job's summary.
 */
@NullMarked
package dev.ranksum.cli.terminal;

import org.jspecify.annotations.NullMarked;
