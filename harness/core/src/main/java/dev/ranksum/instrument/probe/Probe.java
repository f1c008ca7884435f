package dev.ranksum.instrument.probe;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.joining;

import dev.ranksum.launch.Workplace;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.model.spec.Program;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The library that profiles a case's ranks. It is built where the case runs, like a shared build.
 */
public record Probe(Case.SharedBuild build, boolean phases) {
  public static final String FORMAT = "probe";

  private static final List<String> FILES =
      List.of(
          "probe.c",
          "functions.h",
          "parameters.h",
          "calls.h",
          "map.h",
          "bytes.h",
          "peers.h",
          "requests.h",
          "files.h",
          "phases.h",
          "record.h",
          "preload");

  /** Where each program of a launch starts: at the beginning, and after each {@code : -n 2}. */
  private static final Pattern PROGRAM_START = Pattern.compile("^|\\s:\\s+--?np?\\s+\\d+\\s+");

  /** The probe that a case collects, if it does. */
  public static Optional<Probe> of(Case wanted) {
    return wanted.collect().stream()
        .filter(collect -> collect.format().equals(FORMAT))
        .findFirst()
        .map(
            collect -> {
              String choice =
                  Shell.join(
                      List.of(
                          collect.settings().text("compiler").orElse(""),
                          wanted.program() instanceof Program.Mpi mpi
                              ? requireNonNullElse(mpi.launcher(), "")
                              : ""));
              return new Probe(
                  new Case.SharedBuild(
                      FORMAT + "-" + Digest.of(choice).substring(0, 6),
                      new LateText.Fixed(
                          Sources.SCRIPT
                              + "set -- "
                              + choice
                              + "\n"
                              + Resource.text(Probe.class, "build.sh")),
                      List.of(),
                      Duration.ofMinutes(10)),
                  collect.settings().flag("phases").orElse(false));
            });
  }

  /** A {@code command} that starts its ranks by itself finds the wrapper for them here. */
  public Map<String, String> environment(Workplace place) {
    return phases
        ? Map.of("RANKSUM_PROBE", wrapper(place), "RANKSUM_PROBE_PHASES", "1")
        : Map.of("RANKSUM_PROBE", wrapper(place));
  }

  /** Preloads the ranks, and not their launcher. */
  public String around(String program, Workplace place) {
    return PROGRAM_START
        .matcher(program)
        .replaceAll("$0" + Matcher.quoteReplacement(Shell.quote(wrapper(place)) + " "));
  }

  private String wrapper(Workplace place) {
    return place.sharedFolder(build.name()) + "/preload";
  }

  /** Read only when a case has a probe. */
  private static final class Sources {
    static final String SCRIPT =
        FILES.stream()
            .map(
                name ->
                    "cat >"
                        + name
                        + " <<'END_OF_FILE'\n"
                        + Resource.text(Probe.class, name)
                        + "END_OF_FILE\n")
            .collect(joining());

    private Sources() {}
  }
}
