package dev.ranksum.launch.batch.slurm;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.batch.JobRequest;
import dev.ranksum.launch.batch.OwnLauncher;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * How ranks are started in an allocation. An MPI's own launcher is preferred, since it always
 * speaks its library's protocol. If {@code srun} speaks the wrong protocol, every rank runs alone
 * and says nothing.
 */
record SlurmLaunch(Case wanted, Program.Mpi mpi, MpiLauncher found) {
  static final String SRUN = "srun";

  /** The options that place tasks, which {@code sbatch} and {@code srun} share. */
  static List<String> placementOptions(Case wanted) {
    Program.Placement placement = wanted.site().batch().placement();
    List<String> options = new ArrayList<>();
    Optional.ofNullable(JobRequest.nodesOf(wanted))
        .ifPresent(nodes -> options.add("--nodes=" + nodes));
    if (!(wanted.program() instanceof Program.Simulated)) {
      // Slurm refuses the two together.
      Optional.ofNullable(JobRequest.ranksPerNodeOf(placement))
          .filter(ranks -> !new JobRequest(wanted, 1, 0).sets(Slurm.ARGUMENTS, "--ntasks-per-gpu"))
          .ifPresent(ranks -> options.add("--ntasks-per-node=" + ranks));
      Optional.ofNullable(placement.cpusPerRank())
          .ifPresent(cpus -> options.add("--cpus-per-task=" + cpus));
    }
    return options;
  }

  RankStarter.Command command(
      String program, Collection<String> exported, Optional<String> enterImage) {
    if (enterImage.isEmpty()) {
      return new RankStarter.Command(bare(program, exported), false);
    }
    return needsHostLauncher()
        ? new RankStarter.Command(fromHost(enterImage.get() + " " + program), true)
        : RankStarter.ON_ONE_MACHINE.command(found, mpi, program, exported);
  }

  private String bare(String program, Collection<String> exported) {
    if (asksForSrun() || found.program().equals(SRUN)) {
      return fromHost(program);
    }
    return new OwnLauncher(found, mpi).command(program, exported);
  }

  /** Whether an image's own launcher cannot start the ranks. */
  private boolean needsHostLauncher() {
    return asksForSrun()
        || found.program().equals(SRUN)
        || !Objects.equals(JobRequest.nodesOf(wanted), 1);
  }

  private String fromHost(String program) {
    boolean named = mpi.launcher() != null && isSrun(mpi.launcher());
    String protocol =
        asksForSrun() || wanted.site().env().containsKey("SLURM_MPI_TYPE")
            ? ""
            : switch (found.family()) {
              case OPEN_MPI -> "--mpi=pmix";
              case MPICH, INTEL_MPI -> "--mpi=pmi2";
              case PALS, SIMGRID, OTHER -> "";
            };
    return Stream.of(
            named ? requireNonNull(mpi.launcher()) : SRUN,
            protocol,
            "--kill-on-bad-exit=1",
            String.join(" ", placementOptions(wanted)),
            "--ntasks=" + mpi.placement().ranks(),
            mpi.launcherArgs(),
            program)
        .filter(part -> !part.isEmpty())
        .collect(joining(" "));
  }

  private boolean asksForSrun() {
    String launcher = mpi.launcher();
    return launcher == null
        ? mpi.launcherArgs().contains("--mpi") || wanted.site().env().containsKey("SLURM_MPI_TYPE")
        : isSrun(launcher);
  }

  private static boolean isSrun(String launcher) {
    return launcher.strip().matches("(?s)(\\S*/)?" + SRUN + "(\\s.*)?");
  }
}
