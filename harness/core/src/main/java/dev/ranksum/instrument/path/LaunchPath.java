package dev.ranksum.instrument.path;

import static java.util.Objects.requireNonNull;

import dev.ranksum.input.Source;
import dev.ranksum.instrument.events.Log;
import dev.ranksum.instrument.events.Replay;
import dev.ranksum.instrument.valgrind.ProgramRecord;
import dev.ranksum.instrument.valgrind.StartedProgram;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Place;
import dev.ranksum.profile.code.StackCost;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The critical path through all the programs of one launch. */
public final class LaunchPath {
  private static final double BAND = 0.02;

  /** What the path may move by in any case: ten messages, or the state of Python's heap. */
  private static final double LEEWAY = 50_000;

  private static final double PYTHON_LEEWAY = 500_000;

  /** Further jobs are named from this share of the path on. */
  private static final double NOTABLE = 0.01;

  private static final String OR_COMPILER =
      " Set the collector's \"compiler\" to the mpicc of the program's MPI.";

  /** Opens the parallel regions of a program's own process. */
  public interface Teams {
    ParallelRegion.Reader of(StartedProgram program) throws IOException;
  }

  private record NoRegions() implements ParallelRegion.Reader {
    @Override
    public @Nullable ParallelRegion next() {
      return null;
    }

    @Override
    public Set<String> unfollowed() {
      return Set.of();
    }

    @Override
    public void close() {}
  }

  /** For a launch whose threads are all taken to run one after another. */
  public static final Teams NO_TEAMS = program -> new NoRegions();

  private final Teams teams;
  private final List<ClockedProgram> programs = new ArrayList<>();
  private final Set<Integer> workers = new TreeSet<>();
  private final PathAccount account = new PathAccount();
  private Map<Place, Long> serialLines = Map.of();

  public LaunchPath(Teams teams) {
    this.teams = teams;
  }

  /**
   * Takes a program with what was counted of it.
   *
   * @param startsOthers whether it has started a launcher, or a program that is counted
   */
  public void add(StartedProgram program, long instructions, long imports, boolean startsOthers)
      throws IOException {
    ProgramRecord about = program.about();
    if (about.hasStartedMpi()
        || about.kind() == ProgramRecord.Kind.PROGRAM
        || (about.kind() == ProgramRecord.Kind.PYTHON && !startsOthers)) {
      programs.add(ClockedProgram.read(program, instructions, imports));
    } else if (instructions > 0) {
      programs.add(ClockedProgram.without(program, instructions));
    }
  }

  /**
   * Takes the instructions of all ranks at some lines outside parallel regions, which may show
   * where a region is gone.
   */
  public void nameSerialWork(Map<Place, Long> lines) {
    serialLines = lines;
  }

  /** Once it is sent: the ranks whose tasks timing has chosen. */
  public Set<Integer> workers() {
    return workers;
  }

  /** Sends the metric, or says why there is none. The other counts stand in either case. */
  public void sendTo(Sink sink, String region, String toolchain) throws IOException {
    try {
      play();
    } catch (CaseFailure e) {
      sink.note("it has no critical path: " + e.getMessage());
      return;
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
    boolean hasPython =
        programs.stream().anyMatch(one -> one.files().about().kind() == ProgramRecord.Kind.PYTHON);
    Measure measure =
        Measure.count("critical_path", "count")
            .as(Role.CRITICAL_PATH)
            .counted(new Counting(BAND, false, hasPython ? PYTHON_LEEWAY : LEEWAY))
            .with(Measure.Trait.BASIS_IS_TOOLCHAIN)
            .holdingFor(toolchain);
    sink.channel(region, Labels.NONE, measure).add(Rank.none(), (double) account.length(), 0);
    account.nameSerialWork(serialLines);
    CriticalPath summary = account.summary();
    List<List<Place>> stacks = account.stacks();
    sink.locate(
        Located.byStack(
                new MetricKey(region, Labels.NONE, measure.name(), measure.reduce()),
                IntStream.range(0, stacks.size())
                    .mapToObj(i -> new StackCost(stacks.get(i), summary.shares().get(i).value()))
                    .toList(),
                List.of())
            .along(summary));
    if (!account.unfollowed.isEmpty()) {
      sink.note(
          "the critical path does not follow "
              + Words.some(account.unfollowed, 6)
              + ". Each has a price, but who waits for whom there is not seen.");
    }
    if (account.hasRacingThreads) {
      sink.note(
          "its critical path may not repeat: several threads of a team call MPI, and timing decides their order. If it varies, widen its band.");
    } else if (!account.unsteady.isEmpty()) {
      sink.note(
          "its critical path may not repeat: timing chooses a message in "
              + Words.some(account.unsteady, 3)
              + ", and the rank then sends to another than its sender. If it varies, widen its band.");
    }
  }

  private void play() throws IOException {
    Map<Source, ClockedProgram> logged = new LinkedHashMap<>();
    Map<Integer, List<ClockedProgram>> others = new TreeMap<>();
    for (ClockedProgram program : programs) {
      requireItsLog(program);
      Optional<Source> events = ClockedProgram.fileOf(program.files(), "events");
      if (events.isPresent() && program.unlogged().isEmpty()) {
        logged.put(events.get(), program);
      } else {
        others
            .computeIfAbsent(program.files().about().rank(), unused -> new ArrayList<>())
            .add(program);
      }
    }
    for (List<Log> job : Log.byJob(List.copyOf(logged.keySet()))) {
      playJob(job, job.stream().map(log -> requireNonNull(logged.get(log.source()))).toList());
    }
    if (!others.isEmpty()) {
      playSideBySide(List.copyOf(others.values()));
    }
    if (account.ofOtherJobs() > NOTABLE * account.length()
        || others.values().stream().anyMatch(this::hasSeveralNotable)) {
      account.unfollowed.add("the order of several programs");
    }
  }

  private boolean hasSeveralNotable(List<ClockedProgram> ofOneRank) {
    return ofOneRank.stream().filter(one -> one.instructions() > NOTABLE * account.length()).count()
        > 1;
  }

  /** One rank alone waits for nobody. */
  private void requireItsLog(ClockedProgram program) {
    ProgramRecord about = program.files().about();
    if (program.unlogged().isEmpty()
        || about.ranks() == 1
        || (about.ranks() == 0
            && programs.stream().filter(one -> one.unlogged().isPresent()).count() == 1)) {
      return;
    }
    throw new CaseFailure(
        switch (program.unlogged().get()) {
          case "unbuilt" ->
              "the log of MPI's calls could not be built, as where there is no mpicc."
                  + OR_COMPILER;
          case "foreign" ->
              "the log of MPI's calls was built for another MPI than that of "
                  + about.name()
                  + "."
                  + OR_COMPILER;
          default -> about.title() + " could not log its MPI calls: " + program.unlogged().get();
        });
  }

  private List<RankClock> clocks(int ranks, TimelineCanvas canvas) {
    return IntStream.range(0, ranks)
        .mapToObj(rank -> new RankClock(rank, ranks, account, canvas))
        .toList();
  }

  private void playJob(List<Log> job, List<ClockedProgram> byRank) throws IOException {
    Log any = job.get(0);
    if (job.size() < any.ranks()) {
      throw new CaseFailure(
          "only "
              + job.size()
              + " of the "
              + any.ranks()
              + " ranks of "
              + any.program()
              + " were counted.");
    }
    TimelineCanvas canvas = new TimelineCanvas(job.size());
    List<RankClock> ranks = clocks(job.size(), canvas);
    List<ParallelRegion.Reader> readers = new ArrayList<>();
    try {
      for (RankClock rank : ranks) {
        ClockedProgram program = byRank.get(rank.number);
        readers.add(regionsOf(program));
        rank.course = new Course(program, readers.get(rank.number), rank);
      }
      Replay.run(job, new JobClock(ranks));
    } finally {
      for (ParallelRegion.Reader reader : readers) {
        reader.close();
      }
    }
    ranks.stream()
        .filter(rank -> rank.isAWorker)
        .forEach(rank -> workers.add(byRank.get(rank.number).files().about().rank()));
    account.close(ranks, canvas);
  }

  /** The programs without MPI: those of one rank run one after another. */
  private void playSideBySide(List<List<ClockedProgram>> byRank) throws IOException {
    TimelineCanvas canvas = new TimelineCanvas(byRank.size());
    List<RankClock> ranks = clocks(byRank.size(), canvas);
    for (RankClock rank : ranks) {
      for (ClockedProgram program : byRank.get(rank.number)) {
        try (ParallelRegion.Reader regions = regionsOf(program)) {
          new Course(program, regions, rank).finish();
        }
      }
    }
    account.close(ranks, canvas);
  }

  private ParallelRegion.Reader regionsOf(ClockedProgram program) throws IOException {
    return (program.start() < 0 ? NO_TEAMS : teams).of(program.files());
  }
}
