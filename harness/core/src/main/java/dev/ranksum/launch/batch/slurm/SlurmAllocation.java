package dev.ranksum.launch.batch.slurm;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.launch.batch.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;

/** Finds the allocation that {@code sbatch} or {@code salloc} started Ranksum in. */
final class SlurmAllocation {
  private SlurmAllocation() {}

  static Optional<Scheduler.Inherited> find() {
    if (System.getenv("SLURM_JOB_ID") == null) {
      return Optional.empty();
    }
    int nodes = Integer.parseInt(requireNonNullElse(System.getenv("SLURM_JOB_NUM_NODES"), "1"));
    List<String> command = new ArrayList<>(List.of("env", "SLURM_OVERLAP=1"));
    command.addAll(
        System.getenv("SLURMD_NODENAME") == null
            ? fromLoginNode()
            : List.of("sh", Scheduler.AGENT));
    return Optional.of(new Scheduler.Inherited(OptionalInt.of(nodes), command));
  }

  /**
   * The shell of {@code salloc} is on a login node, so a job step takes the agent to a compute
   * node. The agent gets the allocation's variables back there, or its launchers would take the
   * size of that step for the size of the allocation.
   */
  private static List<String> fromLoginNode() {
    List<String> command =
        new ArrayList<>(
            List.of(
                "srun",
                "--nodes=1",
                "--ntasks=1",
                "--ntasks-per-node=1",
                "--whole",
                "--export=ALL",
                "--cpu-bind=none",
                "--mpi=none",
                "sh",
                "-c",
                "exec env $(env | sed -n 's/^\\(SLURM_[A-Z0-9_]*\\)=.*/-u \\1/p') \"$@\" SLURM_OVERLAP=1 sh "
                    + Scheduler.AGENT,
                "agent"));
    System.getenv().entrySet().stream()
        .filter(
            variable ->
                variable.getKey().startsWith("SLURM_") && !variable.getKey().equals("SLURM_JWT"))
        .forEach(variable -> command.add(variable.getKey() + "=" + variable.getValue()));
    return command;
  }
}
