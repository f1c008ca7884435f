package dev.ranksum.instrument.team;

import dev.ranksum.input.Source;
import dev.ranksum.instrument.path.ClockedProgram;
import dev.ranksum.instrument.path.LaunchPath;
import dev.ranksum.instrument.path.ParallelRegion;
import dev.ranksum.instrument.valgrind.StartedProgram;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** The teams of all the programs of one launch. */
public final class LaunchTeams implements LaunchPath.Teams {
  private final List<TeamRegions> opened = new ArrayList<>();

  @Override
  public ParallelRegion.Reader of(StartedProgram program) throws IOException {
    Optional<Source> notes = ClockedProgram.fileOf(program, "openmp");
    if (notes.isEmpty()) {
      return LaunchPath.NO_TEAMS.of(program);
    }
    TeamRegions regions =
        TeamRegions.read(StartedProgram.beside(notes.get(), "teams").path(), notes.get().path());
    opened.add(regions);
    return regions;
  }

  /** Once their regions have been read. */
  public Optional<String> warning() {
    if (opened.stream().mapToLong(TeamRegions::mostThreads).max().orElse(0) != 1) {
      return Optional.empty();
    }
    int offered = opened.stream().mapToInt(TeamRegions::offeredThreads).max().orElse(1);
    return Optional.of(
        "its OpenMP regions had only 1 thread, so a loss of parallelism there would pass. "
            + (offered > 1
                ? "OMP_NUM_THREADS was "
                    + offered
                    + ". Look for omp_set_num_threads, a clause \"if\" or \"num_threads\", or OMP_THREAD_LIMIT."
                : "Give the collector \"work\" more: {format: work, threads: 4}."));
  }
}
