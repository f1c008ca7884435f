package dev.ranksum.launch.batch.slurm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.launch.batch.Allocation;
import dev.ranksum.launch.batch.Spool;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Case;
import java.io.File;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The allocation that Ranksum itself was started in, by {@code sbatch} or {@code salloc}. */
public final class InheritedAllocation implements Allocation {
  private final Case wanted;
  private final Spool spool;
  private @Nullable Process agent;

  public InheritedAllocation(Case wanted, Spool spool) {
    this.wanted = wanted;
    this.spool = spool;
  }

  public static boolean exists() {
    return System.getenv("SLURM_JOB_ID") != null;
  }

  @Override
  public void start() throws IOException {
    int nodes = Integer.parseInt(requireNonNullElse(System.getenv("SLURM_JOB_NUM_NODES"), "1"));
    int needed = requireNonNullElse(JobScript.nodesOf(wanted), 1);
    if (needed > nodes) {
      throw new CaseFailure(
          "it needs "
              + needed
              + " nodes, and the allocation that Ranksum runs in has "
              + nodes
              + ". Ask for more, or run outside of it.");
    }
    ProcessBuilder builder =
        new ProcessBuilder(command())
            .directory(spool.folder().toFile())
            .redirectInput(new File("/dev/null"))
            .redirectErrorStream(true)
            .redirectOutput(spool.folder().resolve(Spool.LOG).toFile());
    builder.environment().put("SLURM_OVERLAP", "1");
    agent = builder.start();
  }

  /**
   * The shell of {@code salloc} is on a login node. The step that leaves it must not pass its own
   * size on to the launchers.
   */
  private static List<String> command() {
    if (System.getenv("SLURMD_NODENAME") != null) {
      return List.of("sh", "agent.sh");
    }
    List<String> command =
        new ArrayList<>(
            List.of(
                "srun",
                "--nodes=1",
                "--ntasks=1",
                "--ntasks-per-node=1",
                "--whole",
                "--cpu-bind=none",
                "--mpi=none",
                "sh",
                "-c",
                "exec env $(env | sed -n 's/^\\(SLURM_[A-Z0-9_]*\\)=.*/-u \\1/p') \"$@\" SLURM_OVERLAP=1 sh agent.sh",
                "agent"));
    System.getenv().entrySet().stream()
        .filter(
            variable ->
                variable.getKey().startsWith("SLURM_") && !variable.getKey().equals("SLURM_JWT"))
        .forEach(variable -> command.add(variable.getKey() + "=" + variable.getValue()));
    return command;
  }

  @Override
  public void check() throws IOException {
    if (!requireNonNull(agent).isAlive()) {
      throw new CaseFailure(
          "the allocation that Ranksum runs in has ended, or cannot be used" + spool.complaint());
    }
  }

  @Override
  public void kill() {
    if (agent != null) {
      Stream.concat(agent.descendants(), Stream.of(agent.toHandle()))
          .toList()
          .forEach(ProcessHandle::destroy);
    }
  }
}
