/** Runs each case in a Docker or Podman container of its own. */
@NullMarked
package dev.ranksum.launch.container;

import org.jspecify.annotations.NullMarked;
