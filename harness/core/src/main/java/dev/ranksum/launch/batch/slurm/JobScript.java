package dev.ranksum.launch.batch.slurm;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.launch.Scripts;
import dev.ranksum.launch.batch.Spool;
import dev.ranksum.launch.local.Apptainer;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.spec.Batch;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.model.spec.RuntimeName;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The batch script of one case.
 *
 * @param sides 2 where another revision is launched in turns with it
 */
public record JobScript(Case wanted, int sides) {
  /** For resetting the work folder, sampling the load and reading the profile. */
  private static final Duration AROUND_A_LAUNCH = Duration.ofSeconds(15);

  private static final Duration AROUND_A_JOB = Duration.ofMinutes(1);

  /** False inside an allocation, which is then used. */
  public static boolean isNeededFor(Case wanted) {
    return wanted.site().runtime().equals(RuntimeName.SLURM) && !InheritedAllocation.exists();
  }

  /** Null where Slurm chooses. An image's own launcher reaches only one node. */
  static @Nullable Integer nodesOf(Case wanted) {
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

  /** Null where the ranks do not divide evenly, or Slurm chooses. */
  static @Nullable Integer ranksPerNodeOf(Program.Placement placement) {
    Integer nodes = placement.nodes();
    if (placement.ranksPerNode() == null && nodes != null && placement.ranks() % nodes == 0) {
      return placement.ranks() / nodes;
    }
    return placement.ranksPerNode();
  }

  /** The options that place tasks, which {@code sbatch} and {@code srun} share. */
  static List<String> placementOptions(Case wanted) {
    Program.Placement placement = wanted.site().batch().placement();
    List<String> options = new ArrayList<>();
    Optional.ofNullable(nodesOf(wanted)).ifPresent(nodes -> options.add("--nodes=" + nodes));
    if (!(wanted.program() instanceof Program.Simulated)) {
      Optional.ofNullable(ranksPerNodeOf(placement))
          .ifPresent(ranks -> options.add("--ntasks-per-node=" + ranks));
      Optional.ofNullable(placement.cpusPerRank())
          .ifPresent(cpus -> options.add("--cpus-per-task=" + cpus));
    }
    return options;
  }

  public String text() throws IOException {
    Batch batch = wanted.site().batch();
    boolean simulated = wanted.program() instanceof Program.Simulated;
    List<String> options = new ArrayList<>(placementOptions(wanted));
    options.add("--ntasks=" + (simulated ? 1 : batch.placement().ranks()));
    options.add("--time=" + minutes());
    if (batch.exclusive() && !simulated) {
      options.add("--exclusive");
    }
    options.add("--no-requeue");
    options.add("--output=" + Spool.LOG);
    batch.choices().forEach((name, value) -> options.add("--" + name + "=" + value));
    options.addAll(batch.arguments());
    return Scripts.render("job.sh.peb", Map.of("options", options, "nextDirective", "\n#SBATCH "));
  }

  /**
   * Whether the limit is only Ranksum's own worst case, which may be lowered to what a partition
   * allows.
   */
  boolean hasOwnLimit() {
    Batch batch = wanted.site().batch();
    return batch.timeLimit() == null
        && batch.arguments().stream()
            .noneMatch(line -> line.matches("(.*\\s)?(--time|-t|--partition|-p|--qos).*"))
        && !batch.choices().containsKey("qos");
  }

  /** The most that it can cost. Where Slurm chooses the nodes, each rank could get its own. */
  public double nodeHours() {
    return requireNonNullElse(nodesOf(wanted), wanted.site().batch().placement().ranks())
        * (minutes() / 60.0);
  }

  /** Slurm's limits are whole minutes. */
  long minutes() {
    Case.Schedule schedule = wanted.schedule();
    Duration round = schedule.timeout().plus(AROUND_A_LAUNCH).multipliedBy(sides);
    Duration longest =
        round.multipliedBy(
            schedule.mostLaunches() + (wanted.program() instanceof Program.Simulate ? 1L : 0L));
    Duration budget = schedule.budget();
    if (budget != null) {
      longest =
          Collections.min(
              List.of(
                  longest,
                  budget.plus(
                      round.multipliedBy(schedule.warmup() + 2L * Defaults.FEWEST_SAMPLES))));
    }
    return requireNonNullElse(wanted.site().batch().timeLimit(), longest.plus(AROUND_A_JOB))
        .plusMillis(59_999)
        .toMinutes();
  }
}
