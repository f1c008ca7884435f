package dev.ranksum.cli.terminal;

import dev.ranksum.explain.review.Annotation;
import dev.ranksum.explain.review.Cause;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.report.Reports;
import dev.ranksum.report.Summary;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.stream.Stream;

/** Shows a run on its page in GitHub Actions, and beside the lines that it blames. */
public final class GitHubActions {
  /** Only Ranksum's own annotations start so. */
  public static final String COMMAND = "::";

  /** GitHub shows no more of each level for one step. */
  private static final int MOST = 10;

  private GitHubActions() {}

  public static void tell(RunResult run, Path report, Terminal terminal) {
    appendSummary(report, terminal);
    if ("true".equals(System.getenv("GITHUB_ACTIONS"))) {
      annotations(run).forEach(terminal.raw()::println);
    }
  }

  private static List<String> annotations(RunResult run) {
    List<Annotation> all = Annotation.of(run).stream().filter(Annotation::exact).toList();
    return Stream.of(true, false)
        .flatMap(red -> all.stream().filter(one -> one.red() == red).limit(MOST))
        .map(
            one ->
                COMMAND
                    + (one.red() ? "error" : "warning")
                    + " file="
                    + property(one.place().file())
                    + ",line="
                    + one.place().line()
                    + ",title="
                    + property("Ranksum: " + one.title())
                    + COMMAND
                    + data(one.text() + more(one, run)))
        .toList();
  }

  /** For a finding of many cases, how the others moved and how to approve it. */
  private static String more(Annotation annotation, RunResult run) {
    Summary summary = new Summary(run);
    return annotation
        .cause()
        .filter(Cause::hasMany)
        .map(
            cause ->
                "\n"
                    + cause.likewise()
                    + summary
                        .proposalOnlyFor(cause)
                        .map(own -> "\nTo approve only this: " + own.command())
                        .orElse(""))
        .orElse("");
  }

  /**
   * A program's output, quoted in a message, must not pass for a command to the runner. That obeys
   * {@code ::} at the start of a line, and {@code ##[} anywhere.
   */
  static String inert(String text) {
    return (text.contains(COMMAND) ? text.replaceAll("(?mU)^(\\s*):(?=:)", "$1: ") : text)
        .replace("##[", "## [");
  }

  private static String data(String text) {
    return Words.printable(text).replace("%", "%25").replace("\n", "%0A");
  }

  private static String property(String text) {
    return data(text).replace(":", "%3A").replace(",", "%2C");
  }

  private static void appendSummary(Path report, Terminal terminal) {
    String file = System.getenv("GITHUB_STEP_SUMMARY");
    if (file == null || file.isEmpty()) {
      return;
    }
    try {
      Files.writeString(
          Path.of(file),
          "\n" + Files.readString(report.resolve(Reports.SUMMARY)),
          StandardOpenOption.CREATE,
          StandardOpenOption.APPEND);
    } catch (IOException e) {
      terminal.error("warning: cannot add to GITHUB_STEP_SUMMARY: " + Words.cause(e));
    }
  }
}
