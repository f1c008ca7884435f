/**
 * The threads of OpenMP in a critical path. Each logged region is played on a model of its team, in
 * which every thread has a core, and which deals out the chunks, the tasks and the locks.
 */
@NullMarked
package dev.ranksum.instrument.team;

import org.jspecify.annotations.NullMarked;
