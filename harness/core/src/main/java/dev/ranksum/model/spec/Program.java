package dev.ranksum.model.spec;

import java.nio.file.Path;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** What one launch runs. */
public sealed interface Program {
  LateText text();

  /** The launcher that the scenario names; null for none, or for the one on the path. */
  default @Nullable String launcher() {
    return null;
  }

  /** Whether the program's times come from a simulator's clock alone, which load cannot change. */
  default boolean repeatsExactly() {
    return false;
  }

  /** What runs under SimGrid. */
  sealed interface Simulated extends Program {
    Simulator simulator();

    @Override
    default String launcher() {
      return "smpirun";
    }
  }

  /** A program that was built with {@code smpicc}, and its arguments. */
  record Simulate(LateText text, int ranks, Simulator simulator) implements Simulated {
    @Override
    public boolean repeatsExactly() {
      return !simulator.timesComputation();
    }
  }

  /**
   * A trace, or SWIFT's logs.
   *
   * @param files files and folders
   * @param ranks null to take the number from the trace
   */
  record Replay(
      List<Path> files, @Nullable Integer ranks, OptionalDouble tickRate, Simulator simulator)
      implements Simulated {
    @Override
    public LateText text() {
      return new LateText.Fixed("");
    }

    @Override
    public boolean repeatsExactly() {
      return true;
    }

    /** The same replay of another revision's files, if that revision has them all. */
    Replay movedTo(Path from, Path to, Predicate<Path> exists) {
      UnaryOperator<Path> moved =
          file -> file.startsWith(from) ? to.resolve(from.relativize(file)) : file;
      return files.stream().map(moved).allMatch(exists)
          ? new Replay(files.stream().map(moved).toList(), ranks, tickRate, simulator)
          : this;
    }
  }

  /** A shell command, run as it is. */
  record Plain(LateText text) implements Program {}

  /**
   * A program and its arguments, run under an MPI launcher.
   *
   * @param launcher null for the one on the path
   */
  record Mpi(LateText text, Placement placement, @Nullable String launcher, String launcherArgs)
      implements Program {}

  /**
   * How many ranks there are, and where they go.
   *
   * @param gpusPerRank 0 for a case that uses no GPU
   */
  record Placement(
      int ranks,
      @Nullable Integer nodes,
      @Nullable Integer ranksPerNode,
      @Nullable Integer cpusPerRank,
      int gpusPerRank) {
    /** Without GPUs. */
    public Placement(
        int ranks,
        @Nullable Integer nodes,
        @Nullable Integer ranksPerNode,
        @Nullable Integer cpusPerRank) {
      this(ranks, nodes, ranksPerNode, cpusPerRank, 0);
    }
  }
}
