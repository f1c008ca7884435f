package dev.ranksum.instrument.work;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.ranksum.instrument.Observation;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.instrument.path.PathLog;
import dev.ranksum.instrument.valgrind.ValgrindInstrument;
import dev.ranksum.launch.Folders;
import dev.ranksum.launch.Launch;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Runs a case once under Ranksum's own tool for Valgrind, and once more if a count has moved. */
public final class Work extends ValgrindInstrument {
  static final String CACHE = "cache";
  static final String THREADS = "threads";

  /** Valgrind has room for 500 threads, and MPI starts some. */
  private static final int MOST_THREADS = 256;

  public Work() {
    super(new WorkFormat());
  }

  @Override
  public List<Format> formats() {
    return List.of(format(), new CallgrindFormat());
  }

  @Override
  protected List<String> ownSources() {
    return List.of(
        "work.c",
        "calls.h",
        "callbacks.h",
        "libraries.h",
        "interpreter.h",
        "clock.h",
        "heap.h",
        "lines.h",
        "counter/build.sh",
        "counter/counter.c",
        "counter/requests.h",
        "counter/code.h",
        "counter/threads.h",
        "counter/caches.h",
        "counter/stacks.h",
        "counter/translation.h",
        "counter/output.h",
        "counter/shortcuts.h",
        "team/teams.h",
        "team/events.h",
        "team/strands.h",
        "team/imports.h",
        "team/regions.h",
        "team/locks.h",
        "team/gcc.h",
        "team/llvm.h",
        "trace",
        "count");
  }

  @Override
  public List<String> sources() {
    return Stream.concat(super.sources().stream(), PathLog.SOURCES.stream()).toList();
  }

  @Override
  public List<String> buildArguments(Case wanted, Settings settings) {
    return PathLog.buildArguments(wanted, settings);
  }

  @Override
  public Set<String> buildKeys() {
    return Set.of(PathLog.COMPILER);
  }

  @Override
  public List<Wrapper> wrappers(Settings settings, Folders folders) {
    Map<String, String> variables =
        Map.of(
            "RANKSUM_WORK_CACHE",
            simulatesCaches(settings) ? "yes" : "no",
            IGNORED,
            ignored(settings));
    return List.of(
        new Wrapper(
            "the work counter",
            Wrapper.Use.OWN_LAUNCH,
            "count",
            variables,
            metric -> metric.change() == Observation.Change.MOVED),
        new Wrapper(
            "the tracer of Python's lines",
            Wrapper.Use.TO_EXPLAIN,
            "trace",
            variables,
            PythonProgram::needsItsLines));
  }

  @Override
  public Map<String, String> environment(Settings settings) {
    return threads(settings)
        .map(threads -> Map.of("OMP_NUM_THREADS", threads.toString()))
        .orElse(Map.of());
  }

  @Override
  public Map<String, String> caution() {
    return Map.of("RANKSUM_WORK_TRUTHFUL", "1");
  }

  /** A program may count on a request being complete, though MPI does not promise it. */
  @Override
  public boolean mayHaveDisturbed(Launch failed) throws IOException {
    for (Map.Entry<String, Path> file : failed.written().entrySet()) {
      if (file.getKey().endsWith(".path")
          && Files.readAllLines(file.getValue(), ISO_8859_1).contains("denied 1")) {
        return true;
      }
    }
    return false;
  }

  static Optional<Integer> threads(Settings settings) {
    return settings.integer(THREADS, 1, MOST_THREADS);
  }

  private static boolean simulatesCaches(Settings settings) {
    return settings.flag(CACHE).orElse(true);
  }

  @Override
  public Optional<String> adviceOnTimeout(Settings settings) {
    return Optional.of(
        "Valgrind runs a program "
            + (simulatesCaches(settings)
                ? "about 20 times slower, and 6 times with \"cache: false\""
                : "about 6 times slower")
            + ": count a smaller problem, or raise \"timeout\".");
  }

  /** It may stand before a program that makes no MPI calls, which the probe would refuse. */
  @Override
  public Optional<Alias> alias() {
    return Optional.of(new Alias("RANKSUM_WORK", false));
  }

  @Override
  public Map<String, Boolean> switches() {
    return Map.of(CACHE, true);
  }
}
