package dev.ranksum.launch;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.spec.Program;
import java.util.Collection;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An MPI launcher, and how to start ranks with it.
 *
 * @param slots the cores of its machine, without their further hardware threads
 */
public record MpiLauncher(String program, Family family, String version, int slots) {
  private static final Pattern START =
      Pattern.compile(
          "\\b(?:mpirun|mpiexec|srun)\\b.{0,200}?\\s(?:--?np?|--ntasks)[\\s=]+(\\d{1,6})");

  /** Launchers that take the same flags. */
  public enum Family {
    OPEN_MPI("Open MPI", "(?:Open MPI|OpenRTE|PRRTE)\\) (\\d\\S*)"),
    MPICH("MPICH", "HYDRA.*?Version:\\s+(\\d\\S*)"),
    INTEL_MPI("Intel MPI", "Intel\\(R\\) MPI Library.*?Version (\\d[\\d.]*)"),
    SIMGRID("SimGrid", "SimGrid version (\\d\\S*)"),
    PALS("PALS", "\\bmpi(?:exec|run) version (\\d\\S*)"),
    OTHER("MPI", "()");

    private final String title;
    private final Pattern banner;

    Family(String title, String banner) {
      this.title = title;
      this.banner = Pattern.compile(banner);
    }
  }

  private static final String PRRTE_POLICY = "PRTE_MCA_rmaps_default_mapping_policy";

  /**
   * Lets Open MPI 4 and 5 run as root and with more ranks than cores. It is given to every launch,
   * so that a script that calls {@code mpirun} itself works too.
   */
  public static final Map<String, String> PERMISSIONS =
      Map.of(
          "OMPI_ALLOW_RUN_AS_ROOT",
          "1",
          "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM",
          "1",
          "OMPI_MCA_rmaps_base_oversubscribe",
          "1",
          PRRTE_POLICY,
          ":oversubscribe");

  private static final Pattern SETS_RANKS = Pattern.compile("(^|\\s)(--?np?|--ntasks)[\\s=]");
  private static final Pattern SETS_BINDING = Pattern.compile("-(bind-to|map-by|rankfile|cpu-set)");

  static MpiLauncher recognise(String program, String banner, int slots) {
    for (Family family : Family.values()) {
      Matcher version = family.banner.matcher(banner);
      if (version.find()) {
        return new MpiLauncher(program, family, version.group(1), slots);
      }
    }
    throw new IllegalStateException("OTHER matches every banner");
  }

  /**
   * The shell command that starts a program on this machine. How ranks are spread over nodes is
   * left to a runtime that has several.
   *
   * @param chosen the scenario's own launcher, which may carry flags
   * @param exported variables that every rank must see, also on other hosts
   */
  public String command(
      Program.Placement placement,
      @Nullable String chosen,
      String arguments,
      String programText,
      Collection<String> exported) {
    String start = (requireNonNullElse(chosen, program) + " " + arguments).strip();
    StringJoiner command = new StringJoiner(" ").add(start);
    if (family == Family.OPEN_MPI) {
      // Open MPI binds each of a few ranks to one core, where its threads would take turns.
      if (requireNonNullElse(placement.cpusPerRank(), 1) > 1
          && !SETS_BINDING.matcher(start).find()) {
        command.add("--bind-to none");
      }
      exported.forEach(name -> command.add("-x " + name));
    }
    if (!SETS_RANKS.matcher(start).find()) {
      command.add("-n " + placement.ranks());
    }
    return command.add(programText).toString();
  }

  /**
   * The permissions for one program. Open MPI 5 pins no rank once it may oversubscribe, so it only
   * may where the ranks might not fit.
   */
  public Map<String, String> permissionsFor(Program.Mpi mpi, String programText) {
    String typed = requireNonNullElse(mpi.launcher(), "") + " " + mpi.launcherArgs();
    Map<String, String> permissions = new HashMap<>(PERMISSIONS);
    if (mpi.placement().ranks() <= slots
        && !SETS_RANKS.matcher(typed).find()
        && !SETS_BINDING.matcher(typed).find()
        && !programText.contains(" : ")) {
      permissions.remove(PRRTE_POLICY);
    }
    return permissions;
  }

  public String describe() {
    return family == Family.OTHER ? program : family.title + " " + version;
  }

  String shortName() {
    return family == Family.OTHER
        ? "mpi"
        : family.title.replace(" ", "").toLowerCase(Locale.ROOT)
            + version.replaceFirst("\\D.*", "");
  }

  /** The most ranks that a launcher in a shell text is asked for; 0 if it shows none. */
  public static int mostRanksIn(String text) {
    return START
        .matcher(text)
        .results()
        .mapToInt(start -> Integer.parseInt(start.group(1)))
        .max()
        .orElse(0);
  }
}
