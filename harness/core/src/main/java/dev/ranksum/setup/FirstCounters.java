package dev.ranksum.setup;

import java.util.List;

/** The counters of the heap and of I/O that a first scenario gets on an architecture. */
record FirstCounters(String architecture) {
  static final FirstCounters HERE = new FirstCounters(System.getProperty("os.arch"));

  /** The I/O counter redirects the system calls of x86-64. */
  private boolean countsIo() {
    return List.of("amd64", "x86_64").contains(architecture);
  }

  List<String> formats() {
    return countsIo() ? List.of("memory", "io") : List.of("memory");
  }

  /** As lines of {@code collect}. */
  String collectors() {
    return StarterTexts.text("memory.scenario")
        + (countsIo() ? StarterTexts.text("io.scenario") : "");
  }

  String advice(boolean kokkos) {
    return "It also gates the heap, with its leaks"
        + (countsIo() ? ", and the calls and bytes of I/O" : "")
        + (kokkos ? ", and the launches, fences and copies of Kokkos." : ".")
        + (countsIo() ? "" : " I/O is only counted on x86-64.");
  }
}
