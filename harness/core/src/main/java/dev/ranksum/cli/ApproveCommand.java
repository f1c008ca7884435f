package dev.ranksum.cli;

import static java.util.Objects.requireNonNull;

import dev.ranksum.baseline.ApprovalLog;
import dev.ranksum.baseline.ApprovalRequest;
import dev.ranksum.baseline.Approver;
import dev.ranksum.cli.terminal.Terminal;
import dev.ranksum.explain.review.Cause;
import dev.ranksum.explain.review.SameWords;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.report.Summary;
import dev.ranksum.run.plan.LiveCases;
import dev.ranksum.run.plan.ProjectReferences;
import dev.ranksum.run.publish.Publisher;
import dev.ranksum.run.publish.Staleness;
import dev.ranksum.run.shard.Gathered;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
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
      "  ranksum approve --from reports/shards",
      "  ranksum approve --prune"
    })
final class ApproveCommand extends Subcommand {

  /** The reason in the commands that reports suggest. */
  private static final String PLACEHOLDER = "WHY";

  private static final int MOST_FILES = 50;

  @Parameters(
      paramLabel = "CASE-GLOB",
      description = "Only the cases whose id, scenario or test matches. Default: all.")
  private List<String> cases = List.of();

  @Option(
      names = "--except",
      paramLabel = "CASE-GLOB",
      description = "Leave out the cases whose id, scenario or test matches.")
  private List<String> except = List.of();

  @Option(
      names = "--suggested",
      description =
          "Only the cases that the report suggests: the red ones that an approval mends, or else the new and improved ones.")
  private boolean suggested;

  @Option(
      names = "--finding",
      paramLabel = "KEY",
      description = "Only one finding, in all the cases that have it. The report gives its key.")
  private @Nullable String finding;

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
      names = "--prune-only",
      paramLabel = "GLOB",
      description =
          "Delete only the vanished metrics of the cases that match, and the baseline files without a case whose path matches.")
  private List<String> pruneOnly = List.of();

  @Option(
      names = "--run",
      paramLabel = "ID",
      description =
          "Approve nothing unless the results are those of this run. A report's command has it.")
  private @Nullable String runId;

  @Option(
      names = "--from",
      paramLabel = "RESULTS",
      description =
          "A results.json, or its folder, in place of the last run's. For shards, give each, or the folder that they lie in.")
  private List<Path> from = List.of();

  @Option(names = "--dry-run", description = "Print what would change.")
  private boolean dryRun;

  @Override
  ExitCode run() throws IOException {
    Project project = ranksum.project();
    Gathered gathered = gather(project);
    RunResult run = gathered.run();
    if (runId != null && !runId.equals(run.latestId())) {
      throw new InputException(
          "this command is for the run "
              + Words.quoted(runId)
              + ", but the results are those of the run "
              + run.latestId()
              + ". Nothing was approved. Reload the report, look at what it shows, and copy its command.");
    }
    Map<String, Set<MetricKey>> ofFinding = takeFromReport(run);
    List<String> warnings =
        new ArrayList<>(
            new Staleness(project, run).warnings(from.isEmpty() ? List.of() : gathered.places()));
    lack(gathered).ifPresent(warnings::add);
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
                ofFinding,
                placeholder ? null : reason,
                addSamples,
                prune,
                pruneOnly.stream().map(Glob::new).toList(),
                dryRun,
                // Only the run knows a suite's tests, and nothing is deleted that it did not find
                // gone.
                new LiveCases(project, List.of(), suite -> true)::claimOf),
            ProjectReferences.keeper(project, run, gathered.folders()));
    print(log, warnings, run);
    return ExitCode.worst(log.refusals().stream().map(Problem::exitCode));
  }

  /**
   * Names the cases that {@code --suggested} or {@code --finding} stands for. With either, {@code
   * --prune} is only for the cases that have lost a gate.
   *
   * @return the metrics of the finding; empty without one
   */
  private Map<String, Set<MetricKey>> takeFromReport(RunResult run) {
    if (!suggested && finding == null) {
      return Map.of();
    }
    if (!cases.isEmpty() || (suggested && finding != null)) {
      throw new InputException(
          "CASE-GLOB, --suggested and --finding each choose the cases. Give one of them.");
    }
    if (suggested) {
      List<CaseResult> all = new Summary(run).approvable();
      if (all.isEmpty()) {
        throw new InputException("the report of this run suggests no case. Nothing was approved.");
      }
      name(
          all.stream().map(CaseResult::id),
          all.stream().filter(CaseResult::onlyLostMetrics).map(CaseResult::id));
      return Map.of();
    }
    Cause cause =
        Cause.of(run).stream()
            .filter(one -> !one.metrics().isEmpty() && one.key().equals(finding))
            .findFirst()
            .orElseThrow(
                () ->
                    new InputException(
                        "the run "
                            + run.latestId()
                            + " has no finding "
                            + Words.quoted(requireNonNull(finding))
                            + ". Nothing was approved. Copy the command from that run's report."));
    name(cause.metrics().keySet().stream(), cause.losses().stream());
    return cause.metrics();
  }

  private void name(Stream<String> ids, Stream<String> losses) {
    cases = ids.map(Glob::literal).toList();
    if (prune) {
      pruneOnly = Stream.concat(pruneOnly.stream(), losses.map(Glob::literal)).toList();
      prune = false;
    }
  }

  /** A shell makes {@code --from shards/*} one value, and the other shards look like cases. */
  private Gathered gather(Project project) throws IOException {
    if (from.isEmpty()) {
      return new Gathered(Publisher.lastRun(project), List.of(Publisher.lastReport(project)));
    }
    Gathered named = Gathered.from(project, resolve(from));
    List<String> shards =
        cases.stream()
            .filter(word -> named.run().sharding().isPresent() && isResults(word))
            .toList();
    if (shards.isEmpty()) {
      return named;
    }
    cases = cases.stream().filter(word -> !shards.contains(word)).toList();
    return Gathered.from(
        project, resolve(Stream.concat(from.stream(), shards.stream().map(Path::of)).toList()));
  }

  private boolean isResults(String word) {
    try {
      return Gathered.isResults(ranksum.resolve(Path.of(word)));
    } catch (InvalidPathException onlyACase) {
      return false;
    }
  }

  /**
   * The warning for results that are only some of a run's.
   *
   * @throws InputException if the approval would pass for one of the whole run
   */
  private Optional<String> lack(Gathered gathered) {
    Optional<String> lack = gathered.lack();
    // Whoever has just run one shard here means that shard.
    boolean meansWholeRun = cases.isEmpty() && (prune || gathered.gap().isPresent());
    if (lack.isPresent() && meansWholeRun) {
      throw new InputException(
          lack.get()
              + " Nothing was approved. To approve only cases that are here, name them; '*' names all.");
    }
    return lack;
  }

  private void print(ApprovalLog log, List<String> warnings, RunResult run) {
    Terminal terminal = terminal();
    String answers = Words.count(log.answers().size(), "changed answer");
    if (!log.answers().isEmpty()) {
      terminal.line((dryRun ? "This would approve " : "This approves ") + answers + ":");
      log.answers().forEach(answer -> terminal.line("  " + answer));
      terminal.line("");
    }
    String defects = Words.count(log.defects().size(), "defect");
    if (!log.defects().isEmpty()) {
      terminal.line(
          (dryRun ? "This would accept " : "This accepts ")
              + defects
              + ". An accepted defect stays in the code, and fails no run:");
      log.defects()
          .forEach((text, cases) -> terminal.line("  " + Words.some(cases, 2) + ": " + text));
      terminal.line("");
    }
    // Files that were written are in the diff. A dry run is the way to see them all beforehand.
    int shown = dryRun ? log.changes().size() : Math.min(MOST_FILES, log.changes().size());
    for (ApprovalLog.Change change : log.changes().subList(0, shown)) {
      terminal.line(change.subject() + ": " + change.file());
      change.lines().forEach(line -> terminal.line("  " + line));
      if (change.more() > 0) {
        terminal.line("  and " + change.more() + " more");
      }
    }
    if (shown < log.changes().size()) {
      terminal.line("and " + Words.count(log.changes().size() - shown, "more file"));
    }
    SameWords.once(log.notes(), run).forEach(terminal::line);
    warnings.forEach(warning -> terminal.line("warning: " + warning));
    SameWords.once(
            log.refusals().stream().map(one -> one.subject() + ": " + one.message()).toList(), run)
        .forEach(refusal -> terminal.error("refused " + refusal));
    String files =
        Words.count(log.changes().size(), "baseline file")
            + (log.answers().isEmpty() ? "" : ", with " + answers)
            + (log.defects().isEmpty() ? "" : ", accepting " + defects);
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
