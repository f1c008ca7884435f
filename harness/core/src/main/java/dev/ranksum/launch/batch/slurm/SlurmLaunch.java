package dev.ranksum.launch.batch.slurm;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.batch.JobRequest;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How ranks are started in an allocation. An MPI's own launcher is preferred, since it always
 * speaks its library's protocol. If {@code srun} speaks the wrong protocol, every rank runs alone
 * and says nothing.
 */
record SlurmLaunch(Case wanted, Program.Mpi mpi, MpiLauncher found) {
  static final String SRUN = "srun";

  private static final Pattern PLACES_RANKS =
      Pattern.compile("-(map-by|ppn|npernode|perhost|rankfile|host)");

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
    return found.command(
        mpi.placement(),
        mpi.launcher(),
        (placement() + " " + mpi.launcherArgs()).strip(),
        program,
        exported);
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
              case SIMGRID, OTHER -> "";
            };
    return Stream.of(
            named ? requireNonNull(mpi.launcher()) : SRUN,
            protocol,
            "--kill-on-bad-exit=1",
            String.join(" ", JobScript.placementOptions(wanted)),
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

  /** Where the ranks do not divide evenly, they go round the nodes. */
  private String placement() {
    Integer perNode = JobRequest.ranksPerNodeOf(mpi.placement());
    if ((perNode == null && mpi.placement().nodes() == null)
        || PLACES_RANKS.matcher(mpi.launcher() + " " + mpi.launcherArgs()).find()) {
      return "";
    }
    return switch (found.family()) {
      case OPEN_MPI ->
          (perNode == null ? "--map-by node" : "--map-by ppr:" + perNode + ":node")
              + (requireNonNullElse(mpi.placement().cpusPerRank(), 1) > 1
                      && !mpi.launcherArgs().contains("-bind-to")
                  ? " --bind-to none"
                  : "");
      case MPICH, INTEL_MPI -> "-ppn " + requireNonNullElse(perNode, 1);
      case SIMGRID, OTHER -> "";
    };
  }
}
