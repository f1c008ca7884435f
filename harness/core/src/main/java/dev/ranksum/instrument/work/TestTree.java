package dev.ranksum.instrument.work;

import dev.ranksum.instrument.valgrind.ProgramRecord;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Which program of a whole test has started which. That tells a driver from a test that computes.
 */
final class TestTree {
  private final Map<String, String> parents = new HashMap<>();
  private final Set<String> starters = new HashSet<>();

  TestTree(List<ProgramRecord> programs) {
    for (ProgramRecord program : programs) {
      program.idInTest().ifPresent(id -> parents.put(id, program.parentInTest().orElse("")));
    }
    programs.stream()
        .filter(TestTree::isMoreThanAHelper)
        .flatMap(program -> program.parentInTest().stream())
        .forEach(this::addWithItsParents);
  }

  /** Libraries ask the system's programs about the machine, and that makes no script a driver. */
  private static boolean isMoreThanAHelper(ProgramRecord program) {
    return switch (program.kind()) {
      case LAUNCHER -> program.startedJob().isPresent();
      case PROGRAM -> program.hasStartedMpi() || !program.path().matches("(/usr)?/s?bin/[^/]*");
      case PYTHON -> true;
      case SHELL, TOOL -> false;
    };
  }

  private void addWithItsParents(String id) {
    String next = id;
    while (next != null && starters.add(next)) {
      next = parents.get(next);
    }
  }

  boolean isOfATest() {
    return !parents.isEmpty();
  }

  /** Whether a program has started a launcher or a program that is counted, also through others. */
  boolean startsOthers(ProgramRecord program) {
    return program.idInTest().filter(starters::contains).isPresent();
  }
}
