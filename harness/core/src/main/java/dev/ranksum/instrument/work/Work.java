package dev.ranksum.instrument.work;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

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
import java.io.IOException;
import java.nio.file.Files;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Runs a case once under Callgrind.
 *
 * @param cache whether the caches are simulated too
 */
public record Work(boolean cache, Duration timeout) implements Instrument {
  private static final String FORMAT = "work";

  /** A command that says where a wrapper goes. */
  private static final Pattern NAMES_WRAPPER = Pattern.compile("\\$\\{?RANKSUM_(WORK|PROBE)\\b");

  /** One program, by its path, with its arguments. */
  private static final Pattern ONE_PROGRAM = Pattern.compile("'?\\.{0,2}/[^;|&()`\\n]*");

  /** The first byte of every AVX-512 instruction is 0x62. */
  private static final Pattern UNKNOWN_INSTRUCTION =
      Pattern.compile("unhandled instruction bytes: (0x62)?|disInstr\\(\\w+\\): unhandled");

  public static Optional<Instrument> of(Case wanted) {
    return wanted.collect().stream()
        .filter(collect -> collect.format().equals(FORMAT))
        .findFirst()
        .map(
            collect ->
                new Work(
                    collect.settings().flag("cache").orElse(true), wanted.schedule().timeout()));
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
        "RANKSUM_WORK_CACHE",
        cache ? "yes" : "no");
  }

  @Override
  public String wrapper(Folders folders) {
    return Shell.quote(count(folders));
  }

  /** Valgrind follows a shell into the programs that it starts. */
  @Override
  public String around(String command, Folders folders) {
    if (NAMES_WRAPPER.matcher(command).find()) {
      return command;
    }
    return wrapper(folders)
        + " "
        + (ONE_PROGRAM.matcher(command).matches()
            ? command
            : "\"${BASH:-sh}\" -c " + Shell.quote(command));
  }

  @Override
  public Optional<String> explain(Outcome outcome) throws IOException {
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
    try (Stream<String> lines = Files.lines(outcome.stderr(), ISO_8859_1)) {
      return lines
          .map(UNKNOWN_INSTRUCTION::matcher)
          .filter(Matcher::find)
          .findFirst()
          .map(
              found ->
                  found.group(1) != null
                      ? "met an AVX-512 instruction, which Valgrind cannot run. Build the counted case without them: -march=x86-64-v3 in place of -march=native."
                      : "met an instruction that Valgrind cannot run. Build the counted case for an older processor, without -march=native, or get a newer Valgrind.");
    }
  }

  @Override
  public Use use() {
    return Use.OWN_LAUNCH;
  }

  private static String count(Folders folders) {
    return folders.ofSharedBuild(FORMAT + "-counter") + "/count";
  }

  /** Read only when a case counts work. */
  private static final class Lazy {
    static final Case.SharedBuild BUILD =
        new Case.SharedBuild(
            FORMAT + "-counter",
            new LateText.Fixed(
                Sources.script(
                        List.of(
                            "work/work.c",
                            "work/about.h",
                            "work/count",
                            "probe/functions.h",
                            "probe/rank.sh"))
                    + Resource.text(Work.class, "build.sh")),
            List.of(),
            Duration.ofMinutes(10));

    private Lazy() {}
  }
}
