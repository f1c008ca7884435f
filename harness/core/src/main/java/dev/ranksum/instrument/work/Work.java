package dev.ranksum.instrument.work;

import static java.util.stream.Collectors.joining;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.Sources;
import dev.ranksum.launch.Folders;
import dev.ranksum.launch.Outcome;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.LateText;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Runs a case once under Callgrind.
 *
 * @param cache whether the caches are simulated too
 * @param ignored the names of programs that run without Valgrind
 */
public record Work(boolean cache, List<String> ignored, Duration timeout) implements Instrument {
  private static final String FORMAT = "work";
  private static final String BUILD_NAME = FORMAT + "-counter";

  /** One program, by its path, with its arguments. */
  private static final Pattern ONE_PROGRAM = Pattern.compile("'?\\.{0,2}/[^;|&()`\\n]*");

  public static Optional<Instrument> of(Case wanted) {
    return wanted.collect().stream()
        .filter(collect -> collect.format().equals(FORMAT))
        .findFirst()
        .map(
            collect ->
                new Work(
                    collect.settings().flag("cache").orElse(true),
                    collect.settings().texts("ignore"),
                    wanted.schedule().timeout()));
  }

  @Override
  public String title() {
    return "the work counter";
  }

  @Override
  public String format() {
    return FORMAT;
  }

  @Override
  public List<Case.SharedBuild> builds() {
    return List.of(Lazy.BUILD);
  }

  /** In the other launches, a command's wrapper does nothing. */
  @Override
  public Map<String, String> environment(Folders folders) {
    return Map.of("RANKSUM_WORK", "env");
  }

  @Override
  public Map<String, String> ownEnvironment(Folders folders) {
    return Map.of(
        "RANKSUM_WORK",
        count(folders),
        "RANKSUM_PROBE",
        count(folders),
        "RANKSUM_WORK_SOURCE",
        folders.source(),
        "RANKSUM_WORK_CACHE",
        cache ? "yes" : "no",
        "RANKSUM_WORK_IGNORE",
        ignored.stream().map(name -> name + ",*/" + name).collect(joining(",")));
  }

  @Override
  public String wrapper(Folders folders) {
    return Shell.quote(count(folders));
  }

  /** The whole command runs under Valgrind, which follows it into each program that it starts. */
  @Override
  public String around(String command, Folders folders) {
    return (ONE_PROGRAM.matcher(command).matches() ? "ranksum_program=" : "ranksum_script=")
        + Shell.quote(command)
        + " . "
        + Shell.quote(folders.ofSharedBuild(BUILD_NAME) + "/command.sh");
  }

  @Override
  public Optional<String> explain(Outcome outcome) {
    if (outcome.timedOut()) {
      return Optional.of(
          "timed out after "
              + Numbers.quantity(timeout.toMillis() / 1e3, Unit.SECONDS, 6)
              + ". Valgrind runs a program "
              + (cache
                  ? "about 60 times slower, and 15 times with \"cache: false\""
                  : "about 15 times slower")
              + ": count a smaller problem, or raise \"timeout\".");
    }
    return Optional.empty();
  }

  @Override
  public Use use() {
    return Use.OWN_LAUNCH;
  }

  private static String count(Folders folders) {
    return folders.ofSharedBuild(BUILD_NAME) + "/count";
  }

  /** Read only when a case counts work. */
  private static final class Lazy {
    static final Case.SharedBuild BUILD =
        new Case.SharedBuild(
            BUILD_NAME,
            new LateText.Fixed(
                Sources.script(
                        List.of(
                            "work/work.c",
                            "work/calls.h",
                            "work/callbacks.h",
                            "probe/commands.h",
                            "work/libraries.h",
                            "work/follow.c",
                            "work/record.h",
                            "work/command.sh",
                            "probe/programs.h",
                            "work/count",
                            "probe/functions.h",
                            "probe/rank.sh"))
                    + Resource.text(Work.class, "build.sh")),
            List.of(),
            Duration.ofMinutes(10));

    private Lazy() {}
  }
}
