package dev.ranksum.cli.terminal;

import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Finding;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.report.Summary;
import java.nio.file.Path;
import java.util.List;

/** The end of a run in the terminal: a short table, worst first, and what to type next. */
public record ResultPrinter(Terminal terminal, NextCommand next) {
  private static final int MOST_CASES = 25;
  private static final int MOST_FINDINGS = 3;
  private static final String INDENT = " ".repeat(13);

  /** Leaves out the warnings that were {@code told} before the run. */
  public void print(RunResult run, Path report, List<String> told) {
    Summary summary = new Summary(run);
    List<CaseResult> cases = run.worstFirst();
    terminal.line("");
    int shown = 0;
    for (CaseResult result : cases) {
      if (shown < MOST_CASES || result.verdict().isRed() || result.verdict() == Verdict.SKIPPED) {
        print(result, report);
        shown++;
      }
    }
    if (shown < cases.size()) {
      terminal.line(INDENT + "and " + (cases.size() - shown) + " more, in the report");
    }
    run.warnings().stream()
        .filter(warning -> !told.contains(warning))
        .forEach(warning -> terminal.line("warning: " + warning));
    run.problemsOfNoCase().forEach(problem -> terminal.error(problem.message()));
    run.problems().stream()
        .filter(problem -> problem.exitCode() == ExitCode.FAIL_ON)
        .limit(MOST_CASES)
        .forEach(problem -> terminal.error(problem.subject() + ": " + problem.message()));
    terminal.line("");
    List<CaseResult> red = cases.stream().filter(result -> result.verdict().isRed()).toList();
    if (!red.isEmpty() && run.origin() == RunResult.Origin.RUN) {
      terminal.line("Run again:   " + next.run(Summary.globsFor(red), run.options()));
    }
    summary
        .approveArguments()
        .ifPresent(
            arguments ->
                terminal.line(
                    (run.exitCode() == ExitCode.OK ? "To approve:  " : "If intended: ")
                        + next.approve(arguments)));
    terminal.line("Report:      " + shown(report.resolve("index.html")));
    terminal.line(summary.cases() + ". " + summary.coverage() + ".");
  }

  private void print(CaseResult result, Path report) {
    List<Finding> findings = result.verdict().isRed() ? result.findings() : List.of();
    terminal.line(
        "",
        result.verdict(),
        result.id() + ": " + (findings.isEmpty() ? result.message() : findings.get(0).text()));
    findings.stream()
        .skip(1)
        .filter(finding -> finding.verdict().isRed())
        .limit(MOST_FINDINGS - 1)
        .forEach(finding -> terminal.line(INDENT + finding.text()));
    String log = result.execution().log();
    if (result.verdict() == Verdict.FAILED && log != null) {
      terminal.line(INDENT + "log: " + shown(report.resolve(log)));
    }
  }

  public static String shown(Path path) {
    return new Project(Path.of("")).show(path);
  }
}
