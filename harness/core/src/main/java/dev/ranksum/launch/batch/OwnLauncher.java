package dev.ranksum.launch.batch;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.text.Resource;
import java.util.Collection;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;

/** An MPI's own launcher in an allocation, with the flags that spread the ranks over its nodes. */
public record OwnLauncher(MpiLauncher found, Program.Mpi mpi) {
  private static final Pattern PLACES_RANKS =
      Pattern.compile("-(map-by|ppn|npernode|perhost|rankfile|host)");
  private static final Pattern CROWDS_RANKS = Pattern.compile("oversubscribe|\\s--?np?\\s");
  private static final Pattern BINDS_RANKS = Pattern.compile("-(depth|cpu-bind)|\\s-d\\s");
  private static final Pattern NAMES_HOSTS =
      Pattern.compile("-(rankfile|host|machine)|\\s-[fH]\\s");

  /**
   * For a scheduler without a launcher. The nodes are named to the MPI's: one that was built
   * without knowledge of the scheduler would start all ranks on the first node, and say nothing.
   */
  public static RankStarter onListedHosts(Case wanted, Optional<String> enterImage) {
    if (enterImage.isPresent() && Objects.equals(JobRequest.nodesOf(wanted), 1)) {
      return RankStarter.ON_ONE_MACHINE;
    }
    return (found, mpi, program, exported) -> {
      OwnLauncher launcher = new OwnLauncher(found, mpi);
      String inImage = enterImage.map(enter -> enter + " ").orElse("") + program;
      return new RankStarter.Command(
          launcher.command(launcher.hosts() + launcher.forPals(), inImage, exported),
          enterImage.isPresent());
    };
  }

  /**
   * The agent's functions that go with {@link #onListedHosts}: the {@code functions.sh} beside a
   * class, and {@code hosts.sh}, which says what that must define.
   */
  public static String listingHosts(Class<?> owner, JobRequest request) {
    return "ranks="
        + request.ranks()
        + " cpus_per_rank="
        + request.cpusPerRank()
        + " nodes="
        + request.shape().map(JobRequest.Shape::nodes).orElse(0)
        + " ranks_per_node="
        + request.shape().map(JobRequest.Shape::ranksPerNode).orElse(request.ranks())
        + "\n"
        + Resource.text(owner, "functions.sh")
        + Resource.text(OwnLauncher.class, "hosts.sh");
  }

  /** For a launcher that learns the nodes from the scheduler. */
  public String command(String program, Collection<String> exported) {
    return command("", program, exported);
  }

  private String command(String hosts, String program, Collection<String> exported) {
    String flags = ((hosts + " " + placement()).strip() + " " + mpi.launcherArgs()).strip();
    return found.command(mpi.placement(), mpi.launcher(), flags, program, exported);
  }

  private String hosts() {
    if (isGiven(NAMES_HOSTS)) {
      return "";
    }
    return switch (found.family()) {
      case OPEN_MPI -> "--hostfile \"$RANKSUM_HOSTS.openmpi\"";
      case MPICH, INTEL_MPI -> "-machinefile \"$RANKSUM_HOSTS.hydra\"";
      case PALS, SIMGRID, OTHER -> "";
    };
  }

  /** PALS reads the job's nodes by itself, and must be told how to fill them. */
  private String forPals() {
    if (found.family() != MpiLauncher.Family.PALS) {
      return "";
    }
    Program.Placement placement = mpi.placement();
    Integer perNode = JobRequest.ranksPerNodeOf(placement);
    int cpus = requireNonNullElse(placement.cpusPerRank(), 1);
    return (perNode == null || isGiven(PLACES_RANKS) ? "" : " --ppn " + perNode)
        + (cpus == 1 || isGiven(BINDS_RANKS) ? "" : " --depth " + cpus + " --cpu-bind depth");
  }

  /** Where the ranks do not divide evenly, they go round the nodes. */
  private String placement() {
    Integer perNode = JobRequest.ranksPerNodeOf(mpi.placement());
    if ((perNode == null && mpi.placement().nodes() == null) || isGiven(PLACES_RANKS)) {
      return "";
    }
    return switch (found.family()) {
      case OPEN_MPI ->
          (perNode == null ? "--map-by node" : "--map-by ppr:" + perNode + ":node")
              + (requireNonNullElse(mpi.placement().cpusPerRank(), 1) > 1
                      && !mpi.launcherArgs().contains("-bind-to")
                  ? " --bind-to none"
                  : "")
              + (wouldUnpin() ? " --nooversubscribe" : "");
      case MPICH, INTEL_MPI -> "-ppn " + requireNonNullElse(perNode, 1);
      case PALS, SIMGRID, OTHER -> "";
    };
  }

  /** Open MPI 5 pins no rank once it may oversubscribe, and an allocation has a slot for each. */
  private boolean wouldUnpin() {
    return !found.version().matches("[1-4]\\b.*") && !isGiven(CROWDS_RANKS);
  }

  private boolean isGiven(Pattern flags) {
    return flags.matcher(mpi.launcher() + " " + mpi.launcherArgs()).find();
  }
}
