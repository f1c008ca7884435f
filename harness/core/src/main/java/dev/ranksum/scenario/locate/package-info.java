/** Finds a project's scenario files, their names, and the files that they take as inputs. */
@NullMarked
package dev.ranksum.scenario.locate;

import org.jspecify.annotations.NullMarked;
