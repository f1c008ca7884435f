package dev.ranksum.cli.terminal;

import static java.util.function.Predicate.not;

import dev.ranksum.explain.review.Cause;
import dev.ranksum.explain.review.GateStory;
import dev.ranksum.explain.review.ReachStory;
import dev.ranksum.explain.review.SameWords;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.review.Review;
import dev.ranksum.report.Excerpt;
import dev.ranksum.report.Headline;
import dev.ranksum.report.Proposal;
import dev.ranksum.report.RunAgain;
import dev.ranksum.report.Summary;
import dev.ranksum.text.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.function.Consumer;

/** The end of a run in the terminal: a short table, worst first, and what to type next. */
public record ResultPrinter(Terminal terminal, NextCommand next) {
  private static final int MOST_CASES = 25;
  private static final int MOST_FINDINGS = 3;
  private static final String INDENT = " ".repeat(13);

  /** Leaves out the warnings that were {@code told} before the run. */
  public void print(RunResult run, Path report, List<String> told) {
    Summary summary = new Summary(run);
    terminal.line("");
    int shown = 0;
    int hidden = 0;
    for (Cause cause : Cause.of(run)) {
      Verdict verdict = cause.lead().verdict();
      if (shown < MOST_CASES || verdict.isRed() || verdict == Verdict.SKIPPED) {
        print(cause, summary, report);
        shown += cause.hasMany() ? 1 : cause.size();
      } else {
        hidden += cause.size();
      }
    }
    if (hidden > 0) {
      terminal.line(INDENT + "and " + hidden + " more, in the report");
    }
    print(summary.flaky(), line -> terminal.line("flaky        " + line), " more, in the report");
    print(run.review());
    summary.reach().ifPresent(this::print);
    print(
        SameWords.once(run.warnings().stream().filter(not(told::contains)).toList(), run),
        warning -> terminal.line("warning: " + warning),
        " more, in the report");
    run.problemsOfNoCase().forEach(problem -> terminal.error(problem.message()));
    print(
        SameWords.once(
            run.objections().stream()
                .map(problem -> problem.subject() + ": " + problem.message())
                .toList(),
            run),
        terminal::error,
        " more that do not pass, in junit.xml");
    terminal.line("");
    RunAgain.of(run)
        .ifPresent(again -> terminal.line("Run again:   " + next.run(again.arguments())));
    summary.proposal().ifPresent(proposal -> print(proposal, run.exitCode()));
    terminal.line("Report:      " + shown(report.resolve("index.html")));
    Headline headline = new Headline(run);
    if (headline.addsToTheTally()) {
      terminal.line(headline.text());
    }
    terminal.line(summary.cases() + ". " + summary.coverage() + ".");
  }

  private static void print(List<String> lines, Consumer<String> out, String rest) {
    lines.stream().limit(MOST_CASES).forEach(out);
    if (lines.size() > MOST_CASES) {
      out.accept("and " + (lines.size() - MOST_CASES) + rest);
    }
  }

  private void print(Proposal proposal, ExitCode exitCode) {
    terminal.line(
        (exitCode == ExitCode.OK ? "To approve:  " : "If intended: ")
            + next.approve(proposal.arguments()));
    if (!proposal.answers().isEmpty()) {
      terminal.line(INDENT + "This approves a changed answer: " + proposal.namedAnswers());
    }
  }

  private void print(ReachStory reach) {
    terminal.line("");
    terminal.line(reach.headline());
    print(
        reach.items().stream()
            .map(item -> String.format(Locale.ROOT, "%-12s %s", item.word(), item.place()))
            .toList(),
        terminal::line,
        " more, in the report");
    reach.notes().forEach(note -> terminal.line(INDENT + note));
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

  private void print(Cause cause, Summary summary, Path report) {
    print(cause.lead(), report);
    GateStory.since(summary.run().review(), cause.lead())
        .ifPresent(since -> terminal.line(INDENT + since));
    if (cause.hasMany()) {
      terminal.line(INDENT + cause.likewise());
      summary
          .proposalFor(cause)
          .ifPresent(
              own ->
                  terminal.line(INDENT + "To approve only this: " + next.approve(own.arguments())));
      return;
    }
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
