package dev.ranksum.instrument.work;

import static java.util.stream.Collectors.joining;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.Observation;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.launch.Folders;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.text.Shell;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** Runs a case once under Callgrind, and once more if a count has moved. */
public final class Work implements Instrument {
  static final String CACHE = "cache";
  static final String IGNORE = "ignore";

  /** One program, by its path, with its arguments. */
  private static final Pattern ONE_PROGRAM = Pattern.compile("'?\\.{0,2}/[^;|&()`\\n]*");

  @Override
  public List<Format> formats() {
    return List.of(new WorkFormat(), new CallgrindFormat());
  }

  @Override
  public List<String> sources() {
    return List.of(
        "work.c",
        "calls.h",
        "callbacks.h",
        "libraries.h",
        "interpreter.h",
        "counters.h",
        "heap.h",
        "lines.h",
        "trace",
        "follow.c",
        "follower.c",
        "kinds.h",
        "record.h",
        "command.sh",
        "count");
  }

  @Override
  public List<Wrapper> wrappers(Settings settings, Folders folders) {
    Map<String, String> variables =
        Map.of(
            "RANKSUM_WORK_CACHE",
            simulatesCaches(settings) ? "yes" : "no",
            "RANKSUM_WORK_IGNORE",
            settings.texts(IGNORE).stream().map(name -> name + ",*/" + name).collect(joining(",")));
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

  private static boolean simulatesCaches(Settings settings) {
    return settings.flag(CACHE).orElse(true);
  }

  /** The whole command runs under Valgrind, which follows it into each program that it starts. */
  @Override
  public String around(String command, String built, Folders folders) {
    return "ranksum_folder="
        + Shell.quote(folders.work())
        + (ONE_PROGRAM.matcher(command).matches() ? " ranksum_program=" : " ranksum_script=")
        + Shell.quote(command)
        + " . "
        + Shell.quote(built + "/command.sh");
  }

  @Override
  public Optional<String> adviceOnTimeout(Settings settings) {
    return Optional.of(
        "Valgrind runs a program "
            + (simulatesCaches(settings)
                ? "about 60 times slower, and 15 times with \"cache: false\""
                : "about 15 times slower")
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
