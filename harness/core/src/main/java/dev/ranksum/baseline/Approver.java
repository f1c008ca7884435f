package dev.ranksum.baseline;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.explain.Movement;
import dev.ranksum.explain.Notes;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Lock;
import dev.ranksum.files.Trees;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stored.baseline.BaselineJson;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Makes a run's results the baseline, without running anything. */
public final class Approver {
  private final Project project;
  private final BaselineStore store;
  private final RunResult run;
  private final ApprovalRequest request;
  private final List<ApprovalLog.Change> changes = new ArrayList<>();
  private final List<String> answers = new ArrayList<>();
  private final List<Problem> refusals = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  private final ReferenceKeeper references;

  /** The text of each file that a dry run would write; empty for one that is deleted. */
  private final Map<Path, String> written = new HashMap<>();

  private long busyTimings;

  private Approver(
      Project project, RunResult run, ApprovalRequest request, ReferenceKeeper references) {
    this.references = references;
    this.project = project;
    this.store = new BaselineStore(project);
    this.run = run;
    this.request = request;
  }

  /**
   * Approves what can be approved. A case that is refused leaves the others unaffected.
   *
   * @throws InputException if the request does not fit the results
   */
  public static ApprovalLog approve(
      Project project, RunResult run, ApprovalRequest request, ReferenceKeeper references)
      throws IOException {
    Approver approver = new Approver(project, run, request, references);
    ApprovalLog log =
        new ApprovalLog(approver.answers, approver.changes, approver.refusals, approver.notes);
    List<CaseResult> cases = request.select(run);
    Lock lock = Lock.acquire(project.runs().resolve(".approve.lock"));
    try (lock) {
      approver.removeUnfinishedFiles();
      for (CaseResult result : cases) {
        try {
          approver.approve(result);
        } catch (InputException e) {
          approver.refusals.add(Problem.ofCase(ExitCode.BAD_INPUT, result.id(), e.getMessage()));
        }
      }
      Pruning pruning = new Pruning(project, run, request, log);
      pruning.orphans().forEach(file -> approver.written.put(file, ""));
      pruning.references(references.unusedBy(approver.store, approver.written));
    }
    if (approver.busyTimings > 0) {
      approver.notes.add(
          "--add-samples left out "
              + Words.count(approver.busyTimings, "timing")
              + ", since the machine was busy. Run again when it is quiet.");
    }
    return log;
  }

  private void approve(CaseResult result) throws IOException {
    if (result.verdict() == Verdict.SKIPPED) {
      notes.add(result.id() + " was skipped, so its baseline stays as it is.");
      return;
    }
    Optional<String> obstacle = obstacle(result);
    if (obstacle.isPresent()) {
      refusals.add(Problem.ofCase(ExitCode.FAILED, result.id(), obstacle.get()));
      return;
    }
    String testbed = requireNonNullElse(result.execution().testbed(), "");
    BaselineEdit.Draft portable = draft(result, new Scope.Portable());
    BaselineEdit.Draft onTestbed = draft(result, new Scope.Testbed(testbed));
    List<BaselineEdit.Draft> drafts = List.of(portable, onTestbed);
    List<MetricResult> changed = result.changedAnswers();
    List<?> before = changed.stream().map(answer -> linesOf(answer, drafts)).toList();
    new BaselineEdit(request, result.execution(), portable, onTestbed).apply(result.metrics());
    // Before any baseline refers to them.
    List<String> stored =
        references.keep(
            drafts.stream().flatMap(draft -> draft.metrics.values().stream()), request.dryRun());
    (portable.log.isEmpty() ? onTestbed : portable).log.addAll(stored);
    for (int i = 0; i < changed.size(); i++) {
      MetricResult answer = changed.get(i);
      if (!linesOf(answer, drafts).equals(before.get(i))) {
        answers.add(
            result.id()
                + ": "
                + Movement.subject(answer)
                + " "
                + Movement.of(answer)
                + Notes.after(answer)
                + (answer.gated() ? "" : " (not gated)"));
      }
    }
    for (BaselineEdit.Draft draft : drafts) {
      if (!draft.log.isEmpty()) {
        write(result, draft);
      }
    }
    if (request.addSamples()) {
      busyTimings +=
          result.metrics().stream()
              .filter(
                  metric ->
                      request.selects(metric.key()) && isUnmovedTiming(metric) && wasBusy(metric))
              .count();
    } else if (result.verdict() == Verdict.INCONCLUSIVE
        && result.metrics().stream().anyMatch(MetricResult::isUndecidedTiming)) {
      notes.add(
          result.id()
              + ": inconclusive timings keep their baseline."
              + (result.metrics().stream()
                      .anyMatch(metric -> metric.isUndecidedTiming() && !wasBusy(metric))
                  ? " --add-samples adds this run to it."
                  : ""));
    }
  }

  /** All that a case's files say of one metric. */
  private static List<?> linesOf(MetricResult metric, List<BaselineEdit.Draft> drafts) {
    return drafts.stream()
        .flatMap(draft -> Stream.of(draft.metrics, draft.accepted))
        .map(lines -> Optional.ofNullable(lines.get(metric.key())))
        .toList();
  }

  private static boolean isUnmovedTiming(MetricResult metric) {
    return metric.kind() == Kind.TIMED
        && metric.against().isEmpty()
        && (metric.verdict() == Verdict.PASSED || metric.isUndecidedTiming());
  }

  private static boolean wasBusy(MetricResult metric) {
    return metric.reasons().stream().anyMatch(Reason::isLoad);
  }

  private Optional<String> obstacle(CaseResult result) {
    if (result.verdict() == Verdict.FAILED && !(result.onlyLostMetrics() && request.prune())) {
      return Optional.of(
          "it failed: "
              + result.message()
              + (result.onlyLostMetrics()
                  ? ". If the metric is gone on purpose, add --prune."
                  : ""));
    }
    return result.metrics().stream()
        .filter(metric -> metric.red() && metric.isPastApproval() && request.selects(metric.key()))
        .findFirst()
        .map(
            metric ->
                metric.key()
                    + ": "
                    + Notes.of(metric).orElseThrow()
                    + ". No baseline mends that: fix the program, or "
                    + (metric.checked().limits() == Checked.Outcome.MISSED
                        ? "change the limit."
                        : "widen the tolerance."));
  }

  private BaselineEdit.Draft draft(CaseResult result, Scope scope) {
    BaselineStore.Entry entry = store.read(result.id(), scope);
    boolean unchanged =
        result.baselines().stream()
            .anyMatch(
                seen ->
                    seen.path().equals(entry.file().path())
                        && Objects.equals(seen.digest(), entry.file().digest()));
    if (!unchanged && !isOwnWork(entry, result)) {
      throw new InputException(
          show(entry.file().path())
              + " has changed since the run. Run again, so that the results are judged against it.");
    }
    return new BaselineEdit.Draft(entry);
  }

  /**
   * Whether an earlier approval of this very run made the file what it is, so that a run can be
   * approved piece by piece.
   */
  private boolean isOwnWork(BaselineStore.Entry entry, CaseResult result) {
    Approval approval = entry.file().approved();
    if (approval == null || !approval.run().equals(run.id())) {
      return false;
    }
    Map<MetricKey, MetricResult> results =
        result.metrics().stream()
            .collect(Collectors.toMap(MetricResult::key, metric -> metric, (one, other) -> one));
    return entry.part().metrics().stream()
        .filter(stored -> stored.value() != null)
        .allMatch(
            stored -> {
              MetricResult metric = results.get(stored.key());
              return metric != null
                  && (Objects.equals(stored.value(), metric.baseline())
                      || stored.runs().contains(metric.samples())
                      || (metric.current() != null
                          && Objects.equals(stored.value(), metric.toBaseline(null).value())));
            });
  }

  private void write(CaseResult result, BaselineEdit.Draft draft) throws IOException {
    changes.add(new ApprovalLog.Change(result.id(), show(draft.file.path()), draft.log));
    Map<String, String> tools = new HashMap<>(run.tools());
    tools.putAll(result.execution().tools());
    Approval approval =
        new Approval(
            request.reason(),
            run.commit(),
            LocalDate.now(ZoneOffset.UTC).toString(),
            run.id(),
            tools);
    BaselineContent content =
        new BaselineContent(result.id(), draft.file.scope(), approval, draft.part());
    Path file = project.baselines().resolve(draft.file.path());
    String text = BaselineJson.text(content);
    if (request.dryRun()) {
      written.put(file, text);
    } else {
      AtomicFile.write(file, text);
    }
  }

  /** What a killed approval left behind. */
  private void removeUnfinishedFiles() throws IOException {
    for (Path file :
        Stream.concat(store.entries(), Trees.children(project.references()).stream())
            .filter(entry -> !request.dryRun() && entry.toString().endsWith(AtomicFile.UNFINISHED))
            .toList()) {
      Files.delete(file);
    }
  }

  private String show(String path) {
    return project.show(project.baselines().resolve(path));
  }
}
