package dev.ranksum.experiment.share;

import dev.ranksum.launch.Machine;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.model.spec.Case;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Launchers pin ranks from core 0 on, so launches that run side by side must not be pinned. */
public final class Pinning {
  /** Is set in a launch that others may run beside. */
  public static final String SIDE_BY_SIDE = "RANKSUM_SIDE_BY_SIDE";

  /** For Open MPI 4, Open MPI 5, Intel MPI and MVAPICH. MPICH pins only when it is asked to. */
  private static final Map<String, String> OFF =
      Map.of(
          "OMPI_MCA_hwloc_base_binding_policy", "none",
          "PRTE_MCA_hwloc_default_binding_policy", "none",
          "I_MPI_PIN", "0",
          "MV2_ENABLE_AFFINITY", "0");

  private static final Pattern CHOSEN =
      Pattern.compile(
          "-(bind-to(?![\\s=]+none)|map-by|rankfile|cpu-set|cpu-list)|\\b(taskset|numactl)\\b"
              + "|OMP_PROC_BIND|OMP_PLACES|(CPU|KMP)_AFFINITY|I_MPI_PIN|_binding_policy");

  /** Up to so many ranks, Open MPI pins each to one core; beyond, to a whole socket. */
  private static final int MOST_RANKS_ON_ONE_CORE_EACH = 2;

  private Pinning() {}

  /** Whether shell text, or the name of a variable, places ranks or threads. */
  static boolean isChosenIn(String text) {
    return CHOSEN.matcher(text).find();
  }

  /**
   * The variables that set a case's ranks free. OpenMP starts a thread for each CPU that it may
   * use, so a rank keeps the number that pinning gave it, and with that the order of its sums.
   */
  public static Map<String, String> lifted(Case wanted, Machine machine) {
    Map<String, String> env = new HashMap<>(OFF);
    env.put(SIDE_BY_SIDE, "1");
    MpiLauncher launcher = machine.launcher();
    Demand demand = new Demand(wanted, Set.of());
    int ranks = demand.mostRanks();
    if (ranks > 0
        && ranks <= MOST_RANKS_ON_ONE_CORE_EACH
        && launcher != null
        && launcher.family() == MpiLauncher.Family.OPEN_MPI
        && !demand.launchText().contains("bind-to")
        && System.getenv("OMP_NUM_THREADS") == null) {
      env.put("OMP_NUM_THREADS", Integer.toString(Math.max(1, machine.cores() / launcher.slots())));
    }
    return env;
  }
}
