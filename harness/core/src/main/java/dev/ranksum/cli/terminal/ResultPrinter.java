package dev.ranksum.cli.terminal;

import dev.ranksum.explain.review.Cause;
import dev.ranksum.explain.review.GateStory;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.review.Review;
import dev.ranksum.report.Excerpt;
import dev.ranksum.report.Headline;
import dev.ranksum.report.Proposal;
import dev.ranksum.report.Summary;
import dev.ranksum.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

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
    for (Cause cause : Cause.of(cases)) {
      Verdict verdict = cause.lead().verdict();
      if (shown < MOST_CASES || verdict.isRed() || verdict == Verdict.SKIPPED) {
        print(cause, run.review(), report);
        shown += cause.size();
      }
    }
    if (shown < cases.size()) {
      terminal.line(INDENT + "and " + (cases.size() - shown) + " more, in the report");
    }
    print(run.review());
    run.warnings().stream()
        .filter(warning -> !told.contains(warning))
        .forEach(warning -> terminal.line("warning: " + warning));
    run.problemsOfNoCase().forEach(problem -> terminal.error(problem.message()));
    List<Problem> objections = run.objections();
    objections.stream()
        .limit(MOST_CASES)
        .forEach(problem -> terminal.error(problem.subject() + ": " + problem.message()));
    if (objections.size() > MOST_CASES) {
      terminal.error(
          "and " + (objections.size() - MOST_CASES) + " more that do not pass, in junit.xml");
    }
    terminal.line("");
    List<CaseResult> red = cases.stream().filter(result -> result.verdict().isRed()).toList();
    if (!red.isEmpty() && run.origin() == RunResult.Origin.RUN) {
      terminal.line("Run again:   " + next.run(Summary.globsFor(red), run.options()));
    }
    summary.proposal().ifPresent(proposal -> print(proposal, run.exitCode()));
    terminal.line("Report:      " + shown(report.resolve("index.html")));
    Headline headline = new Headline(run);
    if (headline.addsToTheTally()) {
      terminal.line(headline.text());
    }
    terminal.line(summary.cases() + ". " + summary.coverage() + ".");
  }

  private void print(Proposal proposal, ExitCode exitCode) {
    terminal.line(
        (exitCode == ExitCode.OK ? "To approve:  " : "If intended: ")
            + next.approve(proposal.arguments()));
    if (!proposal.answers().isEmpty()) {
      terminal.line(INDENT + "This approves a changed answer: " + proposal.namedAnswers());
    }
  }

  private void print(Review review) {
    if (review.gates().isEmpty()) {
      return;
    }
    terminal.line("");
    terminal.line(GateStory.heading(review) + ":");
    for (GateStory.Section section : GateStory.sections(review, MOST_CASES)) {
      section
          .lines()
          .forEach(
              line -> terminal.line(String.format(Locale.ROOT, "%-12s %s", section.group(), line)));
      if (section.more() > 0) {
        terminal.line(INDENT + "and " + section.more() + " more, in the report");
      }
    }
  }

  private void print(Cause cause, Review review, Path report) {
    print(cause.lead(), report);
    GateStory.since(review, cause.lead()).ifPresent(since -> terminal.line(INDENT + since));
    for (Cause.Echo echo : cause.others()) {
      terminal.line(
          "",
          echo.result().verdict(),
          echo.result().id() + ": likewise" + (echo.text().isEmpty() ? "" : ", " + echo.text()));
    }
  }

  private void print(CaseResult result, Path report) {
    if (!result.verdict().isRed()) {
      terminal.line("", result.verdict(), result.id() + ": " + result.message());
      return;
    }
    Excerpt findings = Excerpt.of(result, MOST_FINDINGS);
    terminal.line("", result.verdict(), result.id() + ": " + findings.shown().get(0).text());
    findings.shown().stream().skip(1).forEach(finding -> terminal.line(INDENT + finding.text()));
    if (findings.more() > 0) {
      terminal.line(
          INDENT + "and " + Words.count(findings.more(), "more finding") + ", in the report");
    }
    String log = result.execution().log();
    if (result.verdict() == Verdict.FAILED && log != null) {
      terminal.line(INDENT + "log: " + shown(report.resolve(log)));
    }
  }

  public static String shown(Path path) {
    return new Project(Path.of("")).show(path);
  }
}
