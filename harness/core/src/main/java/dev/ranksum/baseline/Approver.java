package dev.ranksum.baseline;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.DefectStory;
import dev.ranksum.explain.Movement;
import dev.ranksum.explain.Notes;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Lock;
import dev.ranksum.files.Owned;
import dev.ranksum.files.Trees;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stored.baseline.BaselineJson;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Makes a run's results the baseline, without running anything. */
public final class Approver {
  private static final int MOST_NAMED = 5;

  private final Project project;
  private final BaselineStore store;
  private final RunResult run;
  private final ApprovalRequest request;
  private final List<ApprovalLog.Change> changes = new ArrayList<>();
  private final List<String> answers = new ArrayList<>();
  private final Map<String, List<String>> defects = new LinkedHashMap<>();

  /** The sentence of the first case that has a defect. Others may have it on other ranks. */
  private final Map<List<Object>, String> sentences = new HashMap<>();

  private final List<Problem> refusals = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  private final ReferenceKeeper references;

  /** The references of each file that a dry run would write; none for one that is deleted. */
  private final Map<Path, Set<String>> written = new HashMap<>();

  private long busyTimings;
  private long sharedTimings;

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
        new ApprovalLog(
            approver.answers,
            approver.defects,
            approver.changes,
            approver.refusals,
            approver.notes);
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
      approver.noteOtherCases(cases);
      Pruning pruning = new Pruning(project, run, request, log);
      pruning.orphans().forEach(file -> approver.written.put(file, Set.of()));
      pruning.references(references.unusedBy(approver.store, approver.written));
    }
    if (approver.busyTimings > 0) {
      approver.notes.add(
          "--add-samples left out "
              + Words.count(approver.busyTimings, "timing")
              + ", since the machine was busy. Run again when it is quiet.");
    }
    if (approver.sharedTimings > 0) {
      approver.notes.add(
          "left out "
              + Words.count(approver.sharedTimings, "timing")
              + " taken beside other cases. To approve timings, run with them gated, or with --jobs 1.");
    }
    return log;
  }

  private void approve(CaseResult result) throws IOException {
    if (result.verdict() == Verdict.SKIPPED) {

      return;
    }
    Optional<String> obstacle = obstacle(result);
    if (obstacle.isPresent()) {
      refusals.add(Problem.ofCase(ExitCode.FAILED, result.id(), obstacle.get()));
      return;
    }
    CaseFiles files = CaseFiles.of(project, result, approvalOf(result), request.claims());
    Draft portable = files.portable();
    Draft onTestbed = files.onTestbed();
    List<MetricResult> changed = result.changedAnswers();
    List<?> before = changed.stream().map(answer -> files.about(answer.key())).toList();
    Map<MetricResult, Object> withDefects = new LinkedHashMap<>();
    result.metrics().stream()
        .filter(metric -> metric.role() == Role.DEFECT && metric.verdict() != Verdict.IMPROVED)
        .forEach(metric -> withDefects.put(metric, files.about(metric.key())));
    new BaselineEdit(request, result, portable, onTestbed).apply(result.metrics());
    // Before any baseline refers to them.
    List<String> stored =
        references.keep(Stream.concat(portable.lines(), onTestbed.lines()), request.dryRun());
    stored.forEach((portable.log.isEmpty() ? onTestbed : portable).log::add);
    for (int i = 0; i < changed.size(); i++) {
      MetricResult answer = changed.get(i);
      if (!files.about(answer.key()).equals(before.get(i))) {
        answers.add(
            result.id()
                + ": "
                + Movement.subject(answer)
                + " "
                + Movement.of(answer)
                + (BaselineEdit.lostItsReference(answer)
                    ? "; its cells are others, and without the old reference nothing tells which"
                    : Notes.after(answer))
                + (answer.gated() ? "" : " (not gated)"));
      }
    }
    withDefects.forEach(
        (metric, old) -> {
          if (!files.about(metric.key()).equals(old)) {
            noteAccepted(result.id(), metric);
          }
        });
    for (Draft draft : files.all()) {
      write(result.id(), draft);
    }
    noteWhatIsLeft(result);
  }

  private void noteAccepted(String caseId, MetricResult defect) {
    List<String> own = DefectStory.sentences(defect);
    for (int i = 0; i < own.size(); i++) {
      List<Object> same = List.of(defect.key(), Movement.subject(defect), i);
      sentences.putIfAbsent(same, own.get(i));
      defects.computeIfAbsent(sentences.get(same), unused -> new ArrayList<>()).add(caseId);
    }
  }

  /** The cases that were skipped, and those in which something that is red was not asked for. */
  private void noteOtherCases(List<CaseResult> selected) {
    Set<String> asked = selected.stream().map(CaseResult::id).collect(toSet());
    Set<String> refused = refusals.stream().map(Problem::subject).collect(toSet());
    Map<String, List<String>> left = new LinkedHashMap<>();
    for (CaseResult result : run.worstFirst()) {
      boolean whole =
          asked.contains(result.id())
              && result.metrics().stream()
                  .filter(MetricResult::red)
                  .allMatch(metric -> request.selects(result.id(), metric.key()));
      if (result.verdict() == Verdict.SKIPPED
          || (result.verdict().isRed() && !whole && !refused.contains(result.id()))) {
        left.computeIfAbsent(whyLeft(result, asked), unused -> new ArrayList<>()).add(result.id());
      }
    }
    left.forEach(
        (why, ids) ->
            notes.add(
                "Left "
                    + Words.count(ids.size(), "case")
                    + " "
                    + why
                    + ": "
                    + Words.some(ids, MOST_NAMED)
                    + "."));
  }

  private static String whyLeft(CaseResult result, Set<String> asked) {
    if (result.verdict() == Verdict.SKIPPED) {
      return result.unrun()
          ? "that --fail-fast stopped before"
          : result.isKnownFailure() ? "with a known failure" : "that the run skipped";
    }
    return asked.contains(result.id()) ? "with other findings" : "that " + result.verdict();
  }

  private void noteWhatIsLeft(CaseResult result) {
    sharedTimings +=
        result.metrics().stream()
            .filter(
                metric ->
                    metric.isBesideOtherCases()
                        && metric.gatedByScenario()
                        && request.selects(result.id(), metric.key()))
            .count();
    if (request.addSamples()) {
      busyTimings +=
          result.metrics().stream()
              .filter(
                  metric ->
                      request.selects(result.id(), metric.key())
                          && isUnmovedTiming(metric)
                          && metric.wasBusy())
              .count();
    } else if (result.verdict() == Verdict.INCONCLUSIVE
        && result.metrics().stream().anyMatch(MetricResult::isUndecidedTiming)) {
      notes.add(
          result.id()
              + ": inconclusive timings keep their baseline."
              + (result.metrics().stream()
                      .anyMatch(metric -> metric.isUndecidedTiming() && !metric.wasBusy())
                  ? " --add-samples adds this run to it."
                  : ""));
    }
  }

  private static boolean isUnmovedTiming(MetricResult metric) {
    return metric.kind() == Kind.TIMED
        && metric.against().isEmpty()
        && (metric.verdict() == Verdict.PASSED || metric.isUndecidedTiming());
  }

  private Optional<String> obstacle(CaseResult result) {
    if (result.verdict() == Verdict.FAILED
        && !(result.onlyLostMetrics()
            && (request.prunes(result.id()) || isAboutAnotherFinding(result)))) {
      return Optional.of(
          "it failed: "
              + result.message()
              + (result.onlyLostMetrics()
                  ? ". If the metric is gone on purpose, add --prune."
                  : ""));
    }
    return result.metrics().stream()
        .filter(
            metric ->
                metric.red()
                    && metric.isPastApproval()
                    && request.selects(result.id(), metric.key()))
        .findFirst()
        .map(
            metric ->
                metric.key()
                    + ": "
                    + Notes.of(metric).orElseThrow()
                    + ". No baseline mends that: fix the program, or "
                    + (metric.checked().limits() == Checked.Outcome.MISSED
                        ? "change the limit."
                        : metric.checked().unsound()
                            ? "allow it in the scenario."
                            : "widen the tolerance."));
  }

  private boolean isAboutAnotherFinding(CaseResult result) {
    return !request.finding().isEmpty()
        && result.metrics().stream()
            .filter(metric -> metric.verdict() == Verdict.MISSING)
            .noneMatch(metric -> request.selects(result.id(), metric.key()));
  }

  private Approval approvalOf(CaseResult result) {
    Map<String, String> tools = new HashMap<>(run.tools());
    tools.putAll(result.execution().tools());
    return new Approval(
        request.reason(), run.commit(), LocalDate.now(ZoneOffset.UTC).toString(), run.id(), tools);
  }

  /** Writes a file if it has changed, or still has a former name of its case. */
  private void write(String caseId, Draft draft) throws IOException {
    Path file = project.baselines().resolve(BaselineStore.pathOf(caseId, draft.scope));
    Path former = project.baselines().resolve(draft.file().path());
    boolean moves = !former.equals(file);
    // Behind a link, the former file may serve branches that still have the former name.
    Owned owned = new Owned(project.root());
    if (moves) {
      draft.log.addFirst(
          (owned.holds(former) ? "moved from " : "copied from ") + project.show(former));
    }
    if (draft.log.isEmpty()) {
      return;
    }
    changes.add(draft.log.of(caseId, project.show(file)));

    if (request.dryRun()) {
      written.put(former, Set.of());
      written.put(file, draft.references());
    } else {
      AtomicFile.write(file, out -> BaselineJson.write(draft.content(caseId), out));
      if (moves) {
        owned.delete(former, Owned.KNOWN);
      }
    }
  }

  /** What a killed approval left behind. */
  private void removeUnfinishedFiles() throws IOException {
    for (Path file :
        Stream.concat(store.entries(), Trees.children(project.references()).stream())
            .filter(entry -> !request.dryRun() && AtomicFile.isDraft(entry))
            .toList()) {
      new Owned(project.root()).delete(file, AtomicFile::isDraft);
    }
  }
}
