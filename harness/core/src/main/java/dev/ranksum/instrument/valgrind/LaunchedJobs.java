package dev.ranksum.instrument.valgrind;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/** Proves that each launcher in a launch had all its ranks started under Valgrind. */
public final class LaunchedJobs {
  private static final String WAY_OUT =
      " Put \"$RANKSUM_WRAP\" between the launcher and each program. Ranks on other nodes must see the case's folder.";

  private record Job(Optional<String> id, int ranks) {}

  private LaunchedJobs() {}

  /** With the ranks that the case has launched, or 0 if it is a command. */
  public static void requireWhole(List<ProgramRecord> programs, int launched) {
    Set<String> begun = programs.stream().flatMap(one -> one.job().stream()).collect(toSet());
    for (ProgramRecord launcher : programs) {
      if (launcher.startedJob().filter(job -> !begun.contains(job)).isPresent()) {
        throw new CaseFailure(
            launcher.title()
                + " started its program where Valgrind cannot follow."
                + WAY_OUT
                + StartedProgram.OR_IGNORE);
      }
    }
    requireRanks(programs, launched);
    // Not every launcher passes a job's name on to other nodes.
    programs.stream()
        .filter(one -> one.job().isPresent())
        .map(one -> new Job(one.job(), one.ranks()))
        .distinct()
        .forEach(
            job ->
                requireRanks(
                    programs.stream()
                        .filter(one -> one.ranks() == job.ranks())
                        .filter(one -> one.job().isEmpty() || one.job().equals(job.id()))
                        .toList(),
                    job.ranks()));
  }

  private static void requireRanks(List<ProgramRecord> programs, int ranks) {
    Set<Integer> seen = programs.stream().map(ProgramRecord::rank).collect(toSet());
    List<Integer> absent =
        IntStream.range(0, ranks).boxed().filter(r -> !seen.contains(r)).toList();
    if (!absent.isEmpty()) {
      throw new CaseFailure(
          "Valgrind ran on only "
              + (ranks - absent.size())
              + " of "
              + Words.count(ranks, "rank")
              + ", and not on rank "
              + Words.some(absent, 3)
              + "."
              + WAY_OUT);
    }
  }
}
