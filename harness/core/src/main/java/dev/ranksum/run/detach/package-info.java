/** Runs that go on without the shell that started them. */
@NullMarked
package dev.ranksum.run.detach;

import org.jspecify.annotations.NullMarked;
