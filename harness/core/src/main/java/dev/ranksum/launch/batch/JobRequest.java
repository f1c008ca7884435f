package dev.ranksum.launch.batch;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.launch.local.Apptainer;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What the job of one case asks for.
 *
 * @param sides 2 where another revision is launched in turns with the case
 * @param otherLaunches how many a side may need beside its warm-ups and repetitions
 */
public record JobRequest(Case wanted, int sides, int otherLaunches) {
  /** For resetting the work folder, sampling the load and reading the profile. */
  private static final Duration AROUND_A_LAUNCH = Duration.ofSeconds(15);

  private static final Duration AROUND_A_JOB = Duration.ofMinutes(1);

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

  /** The ranks on the fullest node; null where the scheduler chooses. */
  public @Nullable Integer mostRanksOnANode() {
    Program.Placement placement = wanted.site().batch().placement();
    Integer nodes = nodesOf(wanted);
    if (nodes == null) {
      return null;
    }
    return Math.min(
        placement.ranks(),
        requireNonNullElse(placement.ranksPerNode(), (placement.ranks() - 1) / nodes + 1));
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
    return requireNonNullElse(wanted.site().batch().timeLimit(), longest.plus(AROUND_A_JOB))
        .plusMillis(59_999)
        .toMinutes();
  }
}
