package dev.ranksum.instrument.probe;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.Sources;
import dev.ranksum.launch.Folders;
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

/**
 * The library that profiles a case's ranks. It is built where the case runs, like a shared build.
 */
public record Probe(Case.SharedBuild build, boolean phases) implements Instrument {
  private static final String FORMAT = "probe";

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
          "sites.h",
          "programs.h",
          "commands.h",
          "ticket.h",
          "record.h",
          "lifetime.h",
          "headers.h",
          "rank.sh",
          "preload");

  /** The probe that a case collects, if it does. */
  public static Optional<Instrument> of(Case wanted) {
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
                          Lazy.SCRIPT
                              + "set -- "
                              + choice
                              + "\n"
                              + Resource.text(Probe.class, "build.sh")),
                      List.of(),
                      Duration.ofMinutes(10)),
                  collect.settings().flag("phases").orElse(false));
            });
  }

  @Override
  public String title() {
    return "the probe";
  }

  @Override
  public String format() {
    return FORMAT;
  }

  @Override
  public List<Case.SharedBuild> builds() {
    return List.of(build);
  }

  /** A {@code command} that starts its ranks by itself finds the wrapper for them here. */
  @Override
  public Map<String, String> environment(Folders folders) {
    return phases
        ? Map.of("RANKSUM_PROBE", preload(folders), "RANKSUM_PROBE_PHASES", "1")
        : Map.of("RANKSUM_PROBE", preload(folders));
  }

  @Override
  public String wrapper(Folders folders) {
    return Shell.quote(preload(folders));
  }

  @Override
  public Use use() {
    return Use.EVERY_REPETITION;
  }

  private String preload(Folders folders) {
    return folders.ofSharedBuild(build.name()) + "/preload";
  }

  /** Read only when a case has a probe. */
  private static final class Lazy {
    static final String SCRIPT =
        Sources.script(FILES.stream().map(name -> "probe/" + name).toList());

    private Lazy() {}
  }
}
