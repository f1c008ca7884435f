package dev.ranksum.setup;

import dev.ranksum.setup.build.Build;
import dev.ranksum.setup.suite.FoundSuite;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The suites that a project has, with their scenarios and what the user is told of them.
 *
 * @param build the one that CTest's tests lie in
 * @param valgrind whether work can be counted on this machine
 */
record Suites(List<FoundSuite> all, Optional<Build> build, boolean valgrind) implements Detected {
  /**
   * The first is named {@code suite}, the second after its runner, and later ones with a number.
   */
  String fileOf(FoundSuite suite) {
    int index = all.indexOf(suite);
    String name = index == 0 ? "suite" : suite.runner() + (index == 1 ? "" : "-" + index);
    return "scenarios/" + name + "/" + name + ".scenario.yaml";
  }

  String scenarioOf(FoundSuite suite) {
    List<String> collect = new ArrayList<>();
    if (suite.mpi()) {
      collect.addAll(List.of("probe", "safety"));
    }
    collect.addAll(FirstCounters.HERE.formats());
    if (suite.kokkos()) {
      collect.add("kernels");
    }
    if (valgrind) {
      collect.add(suite.openMp() ? "{format: work, threads: " + Advice.THREADS + "}" : "work");
    }
    if (checksMemory(suite)) {
      collect.add("memcheck");
    }
    String arguments = suite.arguments();
    return StarterTexts.fill(
        "suite.scenario",
        Map.of(
            "RUNNER",
            suite.runner(),
            "ARGUMENTS",
            arguments.matches("[a-z][\\w /.-]*") ? arguments : '"' + arguments + '"',
            "KEYS",
            StarterTexts.lines("", suite.keys()),
            "COLLECT",
            String.join(", ", collect)));
  }

  /** Memcheck finds nothing in Python's own code, and takes many seconds to start each test. */
  private boolean checksMemory(FoundSuite suite) {
    return valgrind && !suite.runner().equals("pytest");
  }

  List<String> advice() {
    List<String> lines = new ArrayList<>();
    for (FoundSuite suite : all) {
      lines.add(
          "It gates %s of %s: whether it passes%s%s."
              .formatted(
                  suite.tests().orElse(0) > 1
                      ? "each of the " + Words.count(suite.tests().getAsInt(), "test")
                      : "each test",
                  titleOf(suite),
                  suite.mpi() ? (valgrind ? ", " : ", and ") + "its MPI calls and bytes" : "",
                  valgrind ? ", and its work (the instructions outside MPI)" : ""));
      lines.add(FirstCounters.HERE.advice(suite.kokkos()));
      if (valgrind && suite.openMp()) {
        lines.add(Advice.ABOUT_THREADS);
      }
      Advice.aboutDefects(suite.mpi(), checksMemory(suite)).ifPresent(lines::add);
      if (valgrind && !checksMemory(suite)) {
        lines.add(
            "If they call compiled code of yours, add \"memcheck\" to \"collect\" in "
                + fileOf(suite)
                + ".");
      }
      if (!suite.mpi()) {
        lines.add(
            "No MPI was found in them. If they use it, add \"probe\" and \"safety\" to \"collect\" in "
                + fileOf(suite)
                + ".");
      }
      lines.addAll(suite.notes());
    }
    if (!valgrind) {
      lines.add(
          "Valgrind or its static libraries are not installed, so work is not counted, and a slowdown passes."
              + " Install valgrind, and add \"work\" and \"memcheck\" to \"collect\".");
    }
    all.forEach(suite -> suite.toDo().ifPresent(step -> lines.add("To do: " + step)));
    return lines;
  }

  private String titleOf(FoundSuite suite) {
    boolean split = all.stream().filter(other -> other.runner().equals(suite.runner())).count() > 1;
    return (suite.runner().equals("ctest") ? "CTest" : suite.runner())
        + (split ? " in " + fileOf(suite) : "");
  }

  boolean works() {
    return all.stream().allMatch(suite -> suite.toDo().isEmpty());
  }
}
