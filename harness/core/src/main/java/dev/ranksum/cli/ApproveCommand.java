package dev.ranksum.cli;

import dev.ranksum.baseline.ApprovalLog;
import dev.ranksum.baseline.ApprovalRequest;
import dev.ranksum.baseline.Approver;
import dev.ranksum.cli.terminal.Terminal;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.Project;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.run.plan.LiveCases;
import dev.ranksum.run.plan.ProjectReferences;
import dev.ranksum.run.publish.Publisher;
import dev.ranksum.run.publish.Staleness;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Make the last run's results the baseline, without running again.",
    footer = {
      "  ranksum approve --reason 'one more reduction, for the new stopping rule'",
      "  ranksum approve 'heat[*]' --metric 'MPI_*/calls' --dry-run",
      "  ranksum approve --from ci-artifact/results.json",
      "  ranksum approve --prune"
    })
final class ApproveCommand extends Subcommand {

  /** The reason in the commands that reports suggest. */
  private static final String PLACEHOLDER = "WHY";

  @Parameters(
      paramLabel = "CASE-GLOB",
      description = "Only the cases whose id or scenario matches. Default: all.")
  private List<String> cases = List.of();

  @Option(
      names = "--except",
      paramLabel = "CASE-GLOB",
      description = "Leave out the cases whose id or scenario matches.")
  private List<String> except = List.of();

  @Option(names = "--reason", paramLabel = "TEXT", description = "Why; it is kept in the baseline.")
  private @Nullable String reason;

  @Option(
      names = "--metric",
      paramLabel = "REGION/MEASURE",
      description = "Only the metrics that match this glob.")
  private List<String> metrics = List.of();

  @Option(
      names = "--add-samples",
      description =
          "Add this run to the timings that did not move, so that the baseline learns their drift.")
  private boolean addSamples;

  @Option(
      names = "--prune",
      description = "Delete vanished metrics, and baselines that have no case.")
  private boolean prune;

  @Option(
      names = "--from",
      paramLabel = "RESULTS",
      description = "A results.json, or its folder, in place of the last run's.")
  private @Nullable Path from;

  @Option(names = "--dry-run", description = "Print what would change.")
  private boolean dryRun;

  @Override
  ExitCode run() throws IOException {
    Project project = ranksum.project();
    Path copy = from == null ? null : ranksum.resolve(from);
    RunResult run = copy == null ? Publisher.lastRun(project) : ResultsFile.read(copy);
    List<String> warnings = new ArrayList<>(new Staleness(project, run).warnings(copy));
    boolean placeholder = reason != null && reason.strip().equals(PLACEHOLDER);
    if (placeholder) {
      warnings.add(
          "the reason is the placeholder WHY, so none is kept. Put the real one in its place, for those who review the baselines.");
    }
    ApprovalLog log =
        Approver.approve(
            project,
            run,
            new ApprovalRequest(
                cases.stream().map(Glob::new).toList(),
                except.stream().map(Glob::new).toList(),
                metrics.stream().map(Glob::new).toList(),
                placeholder ? null : reason,
                addSamples,
                prune,
                dryRun,
                new LiveCases(project, List.of())::claimOf),
            ProjectReferences.keeper(
                project, run, copy == null ? Publisher.lastReport(project) : copy));
    print(log, warnings);
    return ExitCode.worst(log.refusals().stream().map(Problem::exitCode));
  }

  private void print(ApprovalLog log, List<String> warnings) {
    Terminal terminal = terminal();
    String answers = Words.count(log.answers().size(), "changed answer");
    if (!log.answers().isEmpty()) {
      terminal.line((dryRun ? "This would approve " : "This approves ") + answers + ":");
      log.answers().forEach(answer -> terminal.line("  " + answer));
      terminal.line("");
    }
    for (ApprovalLog.Change change : log.changes()) {
      terminal.line(change.subject() + ": " + change.file());
      change.lines().forEach(line -> terminal.line("  " + line));
      if (change.more() > 0) {
        terminal.line("  and " + change.more() + " more");
      }
    }
    log.notes().forEach(terminal::line);
    warnings.forEach(warning -> terminal.line("warning: " + warning));
    log.refusals()
        .forEach(
            refusal -> terminal.error("refused " + refusal.subject() + ": " + refusal.message()));
    String files =
        Words.count(log.changes().size(), "baseline file")
            + (log.answers().isEmpty() ? "" : ", with " + answers);
    if (log.changes().isEmpty()) {
      terminal.line(
          log.refusals().isEmpty()
              ? "Nothing to approve: the baselines already hold."
              : "No baseline was changed.");
    } else {
      terminal.line(
          dryRun
              ? "Would change " + files + "; nothing was written."
              : "Changed " + files + ". Review and commit baselines/.");
    }
  }
}
