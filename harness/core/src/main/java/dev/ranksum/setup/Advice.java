package dev.ranksum.setup;

import static dev.ranksum.model.ExitCode.FAILED;

import dev.ranksum.setup.build.Build;
import dev.ranksum.setup.build.Built;
import dev.ranksum.setup.build.Executable;
import dev.ranksum.setup.launch.Launched;
import dev.ranksum.setup.launch.ProgramInput;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells the user what the first scenario gates, what it does not, and what to edit.
 *
 * @param buildFile the file that has the build's commands
 */
record Advice(Discovered finding, String buildFile) {
  /** For a program with OpenMP. With fewer, much of a loss of parallelism would not show. */
  static final int THREADS = 4;

  static final String ABOUT_THREADS =
      "It counts the work on " + THREADS + " OpenMP threads, so that lost parallelism is red.";

  private static final int MOST_NAMED = 6;

  List<String> lines() {
    List<String> lines = new ArrayList<>();
    finding.program().ifPresent(program -> describe(program, lines));
    otherBuilds().ifPresent(lines::add);
    aboutTheBuild().ifPresent(lines::add);
    if (finding.build().isEmpty()) {
      lines.add(
          "To do: the scenario runs a stand-in, which tests nothing of yours. Put your program in its place in "
              + StarterScenario.FILE
              + ".");
    } else if (finding.program().isEmpty()) {
      lines.add(
          "To do: no program was found, so the scenario fails until you name yours in "
              + StarterScenario.FILE
              + ".");
    } else {
      lines.add(aboutTheLaunch());
    }
    return lines;
  }

  private void describe(Executable program, List<String> lines) {
    Optional<ProgramInput> problem = finding.launched().map(Launched::problem);
    lines.add(
        "It runs "
            + problem.map(one -> one.commandOf(program.path())).orElse(program.path())
            + problem.map(one -> details(one, program)).orElse("")
            + ", and gates "
            + gates(program)
            + ".");
    lines.add(
        program.takesCounters()
            ? FirstCounters.HERE.advice(program.kokkos())
            : "Its heap and its I/O are not counted, since it is static or has an allocator of its own.");
    if (finding.valgrind() && program.openMp()) {
      lines.add(ABOUT_THREADS);
    }
    aboutDefects(program.mpi(), finding.valgrind()).ifPresent(lines::add);
    if (!finding.valgrind()) {
      lines.add(
          "Valgrind or its static libraries are not installed, so work is not counted: a small slowdown passes,"
              + " and none is traced to its line. Install valgrind, and uncomment \"format: work\".");
    }
    if (!program.debugInformation()) {
      lines.add(
          "Findings will name functions but no lines: add -g to the build in " + buildFile + ".");
    }
    if (!program.mpi()) {
      lines.add(
          "If it has an MPI version, build that one, and write \"mpi:\" and \"format: probe\" in the scenario.");
    }
    if (program.mpi() && problem.filter(one -> one.ranks() == 1).isPresent()) {
      lines.add("It ran only on 1 rank, which sends no messages. Set \"ranks\" to what it takes.");
    }
    if (finding.programs().stream().map(Executable::path).allMatch(Executable::isAside)) {
      lines.add("That looks like a test or an example, as do all the programs of this build.");
    }
    List<String> others =
        finding.programs().stream()
            .filter(other -> !other.equals(program))
            .map(Executable::path)
            .toList();
    if (!others.isEmpty()) {
      lines.add(
          "The build also makes "
              + Words.some(others, MOST_NAMED)
              + ". To gate one of them, change the scenario or copy it.");
    }
  }

  /** Empty if neither collector is on. */
  static Optional<String> aboutDefects(boolean safety, boolean memcheck) {
    return Stream.of(safety ? "MPI" : "", memcheck ? "memory" : "")
        .filter(what -> !what.isEmpty())
        .reduce((one, other) -> one + " and of " + other)
        .map(
            what ->
                "It looks for defects in the use of "
                    + what
                    + ". Those that the code has are red until you mend or approve them.");
  }

  private static String details(ProgramInput problem, Executable program) {
    return (problem.origins().isEmpty()
            ? ""
            : " (from " + String.join(" and ", problem.origins()) + ")")
        + (program.mpi() ? " on " + Words.count(problem.ranks(), "rank") : "")
        + (problem.inputs().isEmpty() ? "" : " with " + Words.some(problem.inputs(), MOST_NAMED))
        + (problem.edits().isEmpty()
            ? ""
            : " (in a copy, cut down to " + String.join(", ", problem.edits()) + ")");
  }

  private String gates(Executable program) {
    if (program.mpi()) {
      return finding.valgrind()
          ? "its MPI calls and bytes, and its work (the instructions outside MPI)"
          : "its MPI calls, bytes and times";
    }
    return (finding.valgrind() ? "its work" : "its wall time") + "; it makes no MPI calls";
  }

  private Optional<String> otherBuilds() {
    String chosen = finding.build().map(Build::describe).orElse("");
    List<String> others =
        finding.offered().stream()
            .map(Build::describe)
            .distinct()
            .filter(other -> !other.equals(chosen))
            .toList();
    return others.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "It builds with "
                + chosen
                + ". For "
                + Words.some(others, MOST_NAMED)
                + ", change the build in "
                + buildFile
                + ".");
  }

  private Optional<String> aboutTheBuild() {
    if (finding.build().isEmpty()) {
      return Optional.of(
          "No build and no main program was found. Write a build in " + buildFile + ".");
    }
    if (finding.built().isEmpty() || finding.built().get().reply().timedOut()) {
      return Optional.of("The build in " + buildFile + " was not tried to its end.");
    }
    return finding
        .built()
        .map(Built::reply)
        .filter(reply -> !reply.succeeded())
        .map(
            reply ->
                "To do: give the build in "
                    + buildFile
                    + " the options that it needs. It failed: "
                    + reply.cause());
  }

  private String aboutTheLaunch() {
    String where = " in " + StarterScenario.FILE;
    if (finding.launched().isEmpty()) {
      return "To do: the program was not tried. Check it, and give it a small problem"
          + where
          + ".";
    }
    Launched launched = finding.launched().get();
    String answer =
        "Its answer is not gated yet: see the last lines of " + StarterScenario.FILE + ".";
    return switch (launched.ending()) {
      case BRIEF -> answer;
      case LONG -> "A smaller problem would make each run much quicker. " + answer;
      case UNFINISHED ->
          "To do: it runs too long to be counted. Give it a problem of about a second"
              + where
              + ".";
      case COMPLAINED ->
          "To do: give it the arguments and inputs that it needs"
              + where
              + ". It exited with 0, but a check there fails it for saying: "
              + launched.reply().cause();
      case FAILED ->
          "To do: give it the arguments, inputs and ranks that it needs"
              + where
              + ". Until then the scenario fails: "
              + launched.reply().cause();
    };
  }
}
