package dev.ranksum.launch;

import dev.ranksum.model.InputException;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a survey found where a case runs.
 *
 * @param cores those that the case may use
 * @param gpus empty unless the case asks for GPUs, and occupies the machine
 * @param launcher null where there is no MPI
 * @param missing the required programs that are not there
 */
public record Machine(
    String cpu,
    int cores,
    Optional<Gpus> gpus,
    @Nullable MpiLauncher launcher,
    @Nullable String compiler,
    List<String> missing) {
  static final String CPU_NAME = Resource.text(Machine.class, "cpu.sh");

  private static final String SURVEY =
      Cgroups.FUNCTION + CPU_NAME + Resource.text(Machine.class, "survey.sh");
  private static final String MARK = "ranksum ";
  private static final Pattern CPU_NOISE =
      Pattern.compile("\\((r|tm)\\)|@.*|\\b(\\d+-core|\\d+th gen|amd|intel|cpu|processor)\\b");

  /** The script whose output {@link #parse} reads. */
  public static String survey(@Nullable String launcher, List<String> requires) {
    String program = launcher == null ? "" : launcher.strip().replaceFirst("(?s)\\s.*", "");
    return "set -- " + Shell.quote(program) + " " + Shell.join(requires) + "\n" + SURVEY;
  }

  /**
   * Reads a survey's output.
   *
   * @throws InputException unless the system is Linux
   */
  public static Machine parse(String output) {
    Map<String, String> facts = new HashMap<>();
    List<String> missing = new ArrayList<>();
    output
        .lines()
        .filter(line -> line.startsWith(MARK))
        .map(line -> line.substring(MARK.length()).split(" ", 2))
        .filter(fact -> fact.length == 2)
        .forEach(
            fact -> {
              if (fact[0].equals("missing")) {
                missing.add(fact[1]);
              } else {
                facts.put(fact[0], fact[1].strip());
              }
            });
    requireLinux(facts.getOrDefault("system", ""));
    String launcher = facts.get("launcher");
    double quota =
        Cgroups.parse(output).tightest().map(Cgroups.Group::quota).orElse(Double.POSITIVE_INFINITY);
    return new Machine(
        facts.getOrDefault("cpu", "unknown"),
        (int) Math.min(count(facts.getOrDefault("cores", "")), Math.ceil(quota)),
        Optional.empty(),
        launcher == null
            ? null
            : MpiLauncher.recognise(
                launcher, facts.getOrDefault("mpi", ""), count(facts.getOrDefault("slots", ""))),
        facts.get("compiler"),
        missing);
  }

  /** Ending stray processes, the check of the load, the probe and the count of work all need it. */
  public static void requireLinux(String system) {
    if (!system.isEmpty() && !system.equals("Linux")) {
      throw new InputException(
          "Ranksum runs only on Linux, and this is "
              + system
              + ". Run it in a Linux container or virtual machine, or on Windows under WSL 2.");
    }
  }

  /** The same tools on another machine's processors. */
  public Machine on(Machine node) {
    return new Machine(node.cpu, node.cores, gpus, launcher, compiler, missing);
  }

  public Machine with(Gpus found) {
    return new Machine(cpu, cores, Optional.of(found), launcher, compiler, missing);
  }

  public Machine lacking(String program) {
    return new Machine(
        cpu,
        cores,
        gpus,
        launcher,
        compiler,
        Stream.concat(missing.stream(), Stream.of(program)).distinct().toList());
  }

  /** Such as {@code epyc-2c-local-mpich4}: the kind of machine, never its host name. */
  public String testbed(String runtime) {
    String model =
        CPU_NOISE
            .matcher(cpu.toLowerCase(Locale.ROOT))
            .replaceAll("")
            .replaceAll("[^a-z0-9]+", "-")
            .replaceAll("^-|-$", "");
    return (model.isEmpty() ? "cpu" : model)
        + "-"
        + cores
        + "c-"
        + runtime
        + (launcher == null ? "" : "-" + launcher.shortName())
        + gpus.map(found -> "-" + found.shortName()).orElse("");
  }

  public Map<String, String> tools() {
    Map<String, String> tools = new HashMap<>(Map.of("cpu", cpu, "cores", Integer.toString(cores)));
    if (launcher != null) {
      tools.put("mpi", launcher.describe());
    }
    if (compiler != null) {
      tools.put("compiler", compiler);
    }
    gpus.ifPresent(found -> tools.putAll(found.tools()));
    return tools;
  }

  private static int count(String printed) {
    return printed.matches("\\d{1,6}") ? Integer.parseInt(printed) : 1;
  }
}
