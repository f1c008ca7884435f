package dev.ranksum.setup;

import dev.ranksum.setup.build.Executable;
import dev.ranksum.setup.launch.Launched;
import dev.ranksum.setup.launch.ProgramInput;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/**
 * The text of a project's first scenario.
 *
 * @param sharedBuild whether the build is in {@code ranksum.yaml}. If that is the user's own file,
 *     the scenario has the build
 */
record StarterScenario(Discovered finding, boolean sharedBuild) {
  static final String FOLDER = "scenarios/starter/";
  static final String FILE = FOLDER + "starter.scenario.yaml";

  /** The simulated caches make a count four times slower. */
  private static final double MOST_SECONDS_WITH_CACHES = 1;

  /** Memcheck is 50 times slower than the program, and a busy machine slower still. */
  private static final int TIMEOUT_FACTOR = 150;

  private static final Pattern RESULT =
      Pattern.compile(
          "(?im)^[ \\t]*(?!.*(?:time|elapsed|second|wall|fom|rate|flop|/s))"
              + "([a-z][\\w ]{0,40}?) *([=:]) *-?\\d+\\.\\d+(?:e[-+]?\\d+)?[ \\t]*$");

  private static final Pattern ANSWER = Pattern.compile("(?i)energy|residual|checksum|norm|result");

  String text() {
    Map<String, String> gaps = new HashMap<>();
    if (!sharedBuild && finding.build().isPresent()) {
      gaps.put(
          "BUILD",
          "build: |\n  mkdir app && cd app\n"
              + StarterTexts.lines("  ", finding.build().get().commands()));
    }
    String folder = sharedBuild ? "{{ builds.app }}" : "./app";
    gaps.put("FOLDER", folder);
    gaps.put("WORK", work());
    if (finding.program().isEmpty()) {
      // Where there is code, a scenario that ran none of it must not be green.
      gaps.put(
          "START",
          StarterTexts.fill(
              finding.build().isEmpty() ? "stand-in.scenario" : "no-program.scenario", gaps));
      return StarterTexts.fill("unknown.scenario", gaps);
    }
    Executable program = finding.program().get();
    Optional<ProgramInput> problem = finding.launched().map(Launched::problem);
    String path = folder + "/" + program.path();
    gaps.put(
        "COUNTERS",
        (program.takesCounters() ? FirstCounters.HERE.collectors() : "")
            + (program.kokkos() ? StarterTexts.text("kernels.scenario") : ""));
    gaps.put("PROGRAM", program.name());
    gaps.put("COMMAND", problem.map(one -> one.commandOf(path)).orElse(path));
    gaps.put("RANKS", Integer.toString(problem.map(ProgramInput::ranks).orElse(2)));
    gaps.put("INPUTS", problem.map(StarterScenario::inputs).orElse(""));
    gaps.put("TIMEOUT", timeout());
    gaps.put("CHECKS", StarterTexts.fill("checks.scenario", Map.of("COMPLAINT", complaint())));
    // Without a count of work, only the times can show a slowdown.
    gaps.put("TIMES", finding.valgrind() ? StarterTexts.text("untimed.scenario") : "");
    gaps.put("COLLECT", program.takesCounters() || program.kokkos() ? "collect:" : "# collect:");
    gaps.put("RESULT", result());
    return StarterTexts.fill(
        program.mpi() ? "mpi.scenario" : finding.valgrind() ? "serial.scenario" : "timed.scenario",
        gaps);
  }

  /** Where the shortened copy of an input goes, from the scenario's folder. */
  static String copyOf(String input) {
    return Path.of(input).getFileName().toString();
  }

  private static String inputs(ProgramInput problem) {
    List<String> paths = new ArrayList<>();
    for (String input : problem.inputs()) {
      paths.add(
          '"' + (problem.shortened().containsKey(input) ? copyOf(input) : "../../" + input) + '"');
    }
    return paths.isEmpty() ? "" : "inputs: [" + String.join(", ", paths) + "]\n";
  }

  private String work() {
    if (!finding.valgrind()) {
      return StarterTexts.text("no-work.scenario");
    }
    String threads =
        finding.program().filter(Executable::openMp).isPresent()
            ? StarterTexts.fill(
                "threads.scenario", Map.of("THREADS", Integer.toString(Advice.THREADS)))
            : "";
    return StarterTexts.text(
            seconds() > MOST_SECONDS_WITH_CACHES ? "instructions.scenario" : "work.scenario")
        + threads
        + StarterTexts.text("memcheck.scenario");
  }

  private double seconds() {
    return finding.launched().map(launched -> launched.reply().seconds()).orElse(0.0);
  }

  /** A program that never finished keeps the default, so that its first run ends soon. */
  private String timeout() {
    long minutes = (long) Math.ceil(seconds() * TIMEOUT_FACTOR / 60);
    return finding.works() && minutes > 2 ? "timeout: " + minutes + "m\n" : "";
  }

  private String complaint() {
    return finding
        .launched()
        .flatMap(Launched::complaint)
        .map(words -> "  - absent: \"" + words + "\"\n")
        .orElse("");
  }

  /** A collector for the printed number that is likeliest to be the answer, or else the last. */
  private String result() {
    String output = finding.launched().map(launched -> launched.reply().output()).orElse("");
    return RESULT
        .matcher(output)
        .results()
        .reduce((earlier, later) -> isAnswer(earlier) && !isAnswer(later) ? earlier : later)
        .map(line -> collector(line.group(1), line.group(2)))
        .orElse(collector("residual", "="));
  }

  private static boolean isAnswer(MatchResult line) {
    return ANSWER.matcher(line.group(1)).find();
  }

  private static String collector(String label, String sign) {
    return StarterTexts.fill(
            "result.scenario",
            Map.of("LABEL", label, "SIGN", sign, "MEASURE", label.replaceAll(" +", "_")))
        .strip();
  }
}
