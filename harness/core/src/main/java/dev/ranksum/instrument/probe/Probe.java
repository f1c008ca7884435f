package dev.ranksum.instrument.probe;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.Observation;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.launch.Folders;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * The library that profiles a case's ranks, and a second build of it that finds each call's site.
 */
public final class Probe implements Instrument {
  static final String COMPILER = "compiler";
  static final String PHASES = "phases";

  @Override
  public List<Format> formats() {
    return List.of(new ProbeFormat());
  }

  @Override
  public List<String> sources() {
    return List.of(
        "probe.c",
        "parameters.h",
        "calls.h",
        "bytes.h",
        "peers.h",
        "requests.h",
        "files.h",
        "phases.h",
        "sites.h",
        "handles.h",
        "constructors.h",
        "entrance.c",
        "posix.h",
        "gate.h",
        "gate.c",
        "definitions.h",
        "ticket.h",
        "record.h",
        "farewell.h",
        "lifetime.h",
        "headers.h",
        "preload");
  }

  @Override
  public List<String> buildArguments(Case wanted, Settings settings) {
    return List.of(
        settings
            .text(COMPILER)
            .or(() -> wanted.test().map(test -> test.needs().mpiCompiler()))
            .orElse(""),
        wanted.program() instanceof Program.Mpi mpi ? requireNonNullElse(mpi.launcher(), "") : "");
  }

  @Override
  public List<Wrapper> wrappers(Settings settings, Folders folders) {
    Map<String, String> variables =
        settings.flag(PHASES).orElse(false) ? Map.of("RANKSUM_PROBE_PHASES", "1") : Map.of();
    return List.of(
        Wrapper.inEveryRepetition("the probe", "preload", variables),
        new Wrapper(
            "the probe of call sites",
            Wrapper.Use.TO_EXPLAIN,
            "sites/preload",
            variables,
            Probe::needsItsSites));
  }

  private static boolean needsItsSites(Observation metric) {
    return metric.change() != Observation.Change.NONE
        && metric.definition().kind() == Kind.EXACT
        && Set.of(Role.CALLS, Role.BYTES, Role.HANDLES).contains(metric.role());
  }

  @Override
  public Optional<Alias> alias() {
    return Optional.of(new Alias("RANKSUM_PROBE", true));
  }

  @Override
  public Set<String> buildKeys() {
    return Set.of(COMPILER);
  }

  @Override
  public Map<String, Boolean> switches() {
    return Map.of(PHASES, false);
  }

  @Override
  public Optional<Integer> version() {
    return Optional.of(2);
  }
}
