package dev.ranksum.launch;

import dev.ranksum.files.Trees;
import dev.ranksum.launch.shell.FailedLine;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Resource;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Speaks to {@code step.sh}, which runs a step in a container or on a compute node. */
public final class StepScript {
  /** Defines the shell function {@code counters}. */
  public static final String COUNTERS =
      Cgroups.FUNCTION + Resource.text(StepScript.class, "counters.sh");

  /** Defines the shell functions of {@code written.sh}. */
  public static final String WRITTEN = Resource.text(StepScript.class, "written.sh");

  private static final String SCRIPT =
      StepRules.TIMER
          + "token_name="
          + StepRules.TOKEN
          + " most_output="
          + Output.LIMIT
          + " kept_output="
          + Output.KEPT_AT_EACH_END
          + "\n"
          + COUNTERS
          + WRITTEN
          + Resource.text(StepScript.class, "step.sh");
  private static final String RESET = Resource.text(StepScript.class, "reset.sh");
  private static final Pattern STATUS = Pattern.compile("(\\d+) (\\d{19}) (\\d{19})\\s*");
  private static final Set<Integer> ENDED_BY_TIMEOUT = Set.of(124, 137, 143);

  private StepScript() {}

  /**
   * The command that runs a step in {@code folder}, and leaves its results in {@code out}.
   *
   * @param before a shell command that must succeed first; may be empty
   */
  public static List<String> command(
      String before,
      Step step,
      Optional<Step> after,
      String folder,
      String out,
      List<Glob> wanted) {
    List<String> command =
        new ArrayList<>(
            List.of(
                "sh",
                "-c",
                before.isEmpty() ? SCRIPT : before + " || exit\n" + SCRIPT,
                "step",
                folder,
                out,
                Numbers.exact(step.timeout().toMillis() / 1e3),
                step.exports(),
                step.text(),
                after.map(Step::exports).orElse(""),
                after.map(Step::text).orElse("")));
    wanted.forEach(glob -> command.add(forFind(glob)));
    return command;
  }

  /**
   * To find(1) a star crosses slashes and a bracket is special. It may pick too much: {@link
   * Launch#select} is exact.
   */
  public static String forFind(Glob glob) {
    return Path.of(glob.text())
        .normalize()
        .toString()
        .replace("**/", "*")
        .replaceAll("[\\[\\\\]", "?")
        .replaceFirst("^$", "*");
  }

  /** A shell command that puts a work folder back as it was when the command first ran. */
  public static String reset(String work, String copy) {
    return "(set -- " + Shell.join(List.of(work, copy)) + "\n" + RESET + ")";
  }

  /** Reads the results, from a copy of {@code out} on this machine. */
  public static Launch results(Step step, Path out, List<Glob> wanted) throws IOException {
    Path files = out.resolve("files");
    Path next = out.resolve("next");
    return new Launch(
        outcome(step, out),
        Files.isDirectory(next) ? Optional.of(outcome(step, next)) : Optional.empty(),
        Launch.select(files, Trees.files(files, path -> false).stream(), wanted));
  }

  private static Outcome outcome(Step step, Path out) throws IOException {
    Matcher status = STATUS.matcher(Files.readString(out.resolve("status")));
    if (!status.matches()) {
      throw new CaseFailure(
          "the image's \"date\" gives no nanoseconds, so nothing can be timed in it. Install GNU coreutils in the image.");
    }
    int code = Integer.parseInt(status.group(1));
    double seconds = (Long.parseLong(status.group(3)) - Long.parseLong(status.group(2))) / 1e9;
    boolean timedOut =
        ENDED_BY_TIMEOUT.contains(code) && seconds >= step.timeout().toMillis() / 1e3;
    return new Outcome(
        code,
        timedOut,
        seconds,
        CpuCounters.between(
            Files.readString(out.resolve("before")),
            Files.readString(out.resolve("after")),
            seconds),
        out.resolve("stdout"),
        out.resolve("stderr"),
        Files.exists(out.resolve("flooded")),
        FailedLine.beside(out.resolve("started")));
  }
}
