package dev.ranksum.model;

import org.jspecify.annotations.Nullable;

/** What one launch runs. */
public sealed interface Program {
  LateText text();

  /** A shell command, run as it is. */
  record Plain(LateText text) implements Program {}

  /**
   * A program and its arguments, run under an MPI launcher.
   *
   * @param launcher null for the one on the path
   */
  record Mpi(LateText text, Placement placement, @Nullable String launcher, String launcherArgs)
      implements Program {}

  /** How many ranks there are, and where they go. */
  record Placement(
      int ranks,
      @Nullable Integer nodes,
      @Nullable Integer ranksPerNode,
      @Nullable Integer cpusPerRank) {}
}
