package dev.ranksum.launch.batch;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.launch.local.Apptainer;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What the job of one case asks for.
 *
 * @param sides 2 where another revision is launched in turns with the case
 * @param otherLaunches how many a side may need beside its warm-ups and repetitions
 * @param mostMinutes the longest that the queue allows
 */
public record JobRequest(Case wanted, int sides, int otherLaunches, long mostMinutes) {
  /** For resetting the work folder, sampling the load and reading the profile. */
  private static final Duration AROUND_A_LAUNCH = Duration.ofSeconds(15);

  private static final Duration AROUND_A_JOB = Duration.ofMinutes(1);

  private static final Pattern CLOCK = Pattern.compile("(\\d{1,9}):(\\d{1,9}):\\d+");

  public JobRequest(Case wanted, int sides, int otherLaunches) {
    this(wanted, sides, otherLaunches, Long.MAX_VALUE);
  }

  /** Lowers a limit that is only Ranksum's own worst case. One that the scenario sets stays. */
  JobRequest within(long allowed) {
    // To a scheduler, no minutes mean no limit.
    return new JobRequest(wanted, sides, otherLaunches, Math.max(1, allowed));
  }

  /** The whole minutes of a limit that reads HOURS:MINUTES:SECONDS; empty for any other text. */
  public static OptionalLong minutesIn(String limit) {
    Matcher clock = CLOCK.matcher(limit.strip());
    return clock.matches()
        ? OptionalLong.of(Long.parseLong(clock.group(1)) * 60 + Long.parseLong(clock.group(2)))
        : OptionalLong.empty();
  }

  /** A simulator is one process, whatever it simulates. */
  private boolean isSimulated() {
    return wanted.program() instanceof Program.Simulated;
  }

  public int ranks() {
    return isSimulated() ? 1 : wanted.site().batch().placement().ranks();
  }

  public long cpusPerRank() {
    return isSimulated()
        ? 1
        : requireNonNullElse(wanted.site().batch().placement().cpusPerRank(), 1);
  }

  public long gpusPerRank() {
    return wanted.gpusPerRank();
  }

  public boolean isExclusive() {
    return wanted.site().batch().exclusive() && !isSimulated();
  }

  /** One of {@code Batch.CHOICES}. */
  public Optional<String> choice(String key) {
    return Optional.ofNullable(wanted.site().batch().choices().get(key));
  }

  /** The scenario's own options under one of {@code Batch.ARGUMENTS}, one a line. */
  public List<String> arguments(String key) {
    return wanted.site().batch().arguments().getOrDefault(key, List.of());
  }

  /** Whether those options hold something that matches, from the start of a word. */
  public boolean sets(String key, String regex) {
    return arguments(key).stream().anyMatch(line -> line.matches("(.*\\s)?(" + regex + ").*"));
  }

  /** Null where the scheduler chooses. An image's own launcher reaches only one node. */
  public static @Nullable Integer nodesOf(Case wanted) {
    Program.Placement placement = wanted.site().batch().placement();
    Integer perNode = placement.ranksPerNode();
    if (wanted.program() instanceof Program.Simulated) {
      return 1;
    }
    if (placement.nodes() != null) {
      return placement.nodes();
    }
    if (perNode != null) {
      return (placement.ranks() - 1) / perNode + 1;
    }
    return placement.ranks() == 1 || Apptainer.isUsedBy(wanted) ? Integer.valueOf(1) : null;
  }

  /** Null where the ranks do not divide evenly, or the scheduler chooses. */
  public static @Nullable Integer ranksPerNodeOf(Program.Placement placement) {
    Integer nodes = placement.nodes();
    if (placement.ranksPerNode() == null && nodes != null && placement.ranks() % nodes == 0) {
      return placement.ranks() / nodes;
    }
    return placement.ranksPerNode();
  }

  /** Nodes that are all as large as the fullest. */
  public record Shape(int nodes, int ranksPerNode) {}

  /** Empty where the scheduler chooses. */
  public Optional<Shape> shape() {
    Integer perNode = wanted.site().batch().placement().ranksPerNode();
    return Optional.ofNullable(nodesOf(wanted))
        .map(
            nodes ->
                new Shape(
                    nodes,
                    Math.min(ranks(), requireNonNullElse(perNode, (ranks() - 1) / nodes + 1))));
  }

  /** For a scheduler that counts CPUs, and knows nothing of ranks. */
  public long slots() {
    return cpusPerRank()
        * shape().map(shape -> (long) shape.nodes() * shape.ranksPerNode()).orElse((long) ranks());
  }

  /**
   * The most that the job can cost. Where the scheduler chooses the nodes, each rank could get its
   * own.
   */
  public double nodeHours() {
    return requireNonNullElse(nodesOf(wanted), wanted.site().batch().placement().ranks())
        * (minutes() / 60.0);
  }

  /** The job's time limit. Schedulers round a limit up to whole minutes. */
  public long minutes() {
    Case.Schedule schedule = wanted.schedule();
    Duration round = wanted.longestLaunch().plus(AROUND_A_LAUNCH).multipliedBy(sides);
    Duration longest = round.multipliedBy((long) schedule.mostLaunches() + otherLaunches);
    Duration budget = schedule.budget();
    if (budget != null) {
      longest =
          Collections.min(
              List.of(
                  longest,
                  budget.plus(
                      round.multipliedBy(
                          schedule.warmup() + otherLaunches + 2L * Defaults.FEWEST_SAMPLES))));
    }
    Duration given = wanted.site().batch().timeLimit();
    long minutes =
        requireNonNullElse(given, longest.plus(AROUND_A_JOB)).plusMillis(59_999).toMinutes();
    return given == null ? Math.min(minutes, mostMinutes) : minutes;
  }
}
