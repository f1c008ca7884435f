package dev.ranksum.baseline;

import static java.util.Objects.requireNonNullElse;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.Notes;
import dev.ranksum.files.AtomicFile;
import dev.ranksum.files.Lock;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;
import dev.ranksum.model.Project;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.stored.baseline.BaselineJson;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** Makes a run's results the baseline, without running anything. */
public final class Approver {
  private final Project project;
  private final BaselineStore store;
  private final RunResult run;
  private final ApprovalRequest request;
  private final List<ApprovalLog.Change> changes = new ArrayList<>();
  private final List<Problem> refusals = new ArrayList<>();
  private final List<String> notes = new ArrayList<>();

  private Approver(Project project, RunResult run, ApprovalRequest request) {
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
  public static ApprovalLog approve(Project project, RunResult run, ApprovalRequest request)
      throws IOException {
    Approver approver = new Approver(project, run, request);
    List<CaseResult> cases = approver.select();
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
      approver.pruneOrphans();
    }
    return new ApprovalLog(approver.changes, approver.refusals, approver.notes);
  }

  private List<CaseResult> select() {
    if (run.origin() != RunResult.Origin.RUN) {
      throw new InputException(
          "these results come from \"compare\", and belong to no scenario. Run the scenarios, then approve.");
    }
    if (run.cases().isEmpty() && !request.prune()) {
      throw new InputException("no case ran in that run. Run the scenarios again, then approve.");
    }
    List<String> ids = run.cases().stream().map(CaseResult::id).toList();
    for (Glob glob : request.cases()) {
      if (ids.stream().noneMatch(id -> CaseId.isSelected(id, List.of(glob)))) {
        throw new InputException(
            "no case of the run matches "
                + Words.quoted(glob.text())
                + ". "
                + Suggestion.among(glob.text(), ids));
      }
    }
    List<CaseResult> cases =
        run.cases().stream()
            .filter(result -> CaseId.isSelected(result.id(), request.cases()))
            .toList();
    List<MetricKey> keys =
        cases.stream().flatMap(result -> result.metrics().stream()).map(MetricResult::key).toList();
    for (Glob glob : request.metrics()) {
      if (keys.stream().noneMatch(key -> ApprovalRequest.matches(glob, key))) {
        throw new InputException(
            "no metric matches "
                + Words.quoted(glob.text())
                + ". "
                + Suggestion.among(
                    glob.text(),
                    keys.stream().map(key -> key.region() + "/" + key.measure()).collect(toSet())));
      }
    }
    return cases;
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
    new BaselineEdit(request, result.execution(), portable, onTestbed).apply(result.metrics());
    for (BaselineEdit.Draft draft : List.of(portable, onTestbed)) {
      if (!draft.log.isEmpty()) {
        write(result, draft);
      }
    }
    if (!request.addSamples()
        && result.verdict() == Verdict.INCONCLUSIVE
        && result.metrics().stream().anyMatch(MetricResult::isUndecidedTiming)) {
      notes.add(
          result.id()
              + ": inconclusive timings keep their baseline. --add-samples adds this run to it.");
    }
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
        .filter(metric -> metric.red() && metric.dependsOnRanks() && request.selects(metric.key()))
        .findFirst()
        .map(
            metric ->
                metric.key()
                    + ": "
                    + Notes.of(metric).orElseThrow()
                    + ". No baseline mends that: fix the program, or widen the tolerance.");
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
    if (request.dryRun()) {
      return;
    }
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
    AtomicFile.write(project.baselines().resolve(draft.file.path()), BaselineJson.text(content));
  }

  private void pruneOrphans() throws IOException {
    if (!request.prune() || !request.cases().isEmpty() || !request.metrics().isEmpty()) {
      if (!run.orphans().isEmpty()) {
        notes.add(
            Words.count(run.orphans().size(), "baseline file")
                + " with no case stayed. To delete them: approve --prune, with no case or metric named.");
      }
      return;
    }
    // The paths come from a file that a user may have been sent, so only files that the store
    // itself lists are touched.
    Set<Path> stored = new HashSet<>(store.files());
    for (BaselineFile orphan : run.orphans()) {
      Path file = project.baselines().resolve(orphan.path());
      if (!stored.contains(file) || request.isLiveFile().test(BaselineStore.stem(file))) {
        continue;
      }
      if (!Digest.of(store.text(file)).equals(orphan.digest())) {
        refusals.add(
            new Problem(
                ExitCode.BAD_INPUT,
                show(orphan.path()),
                "it has changed since the run. Run again."));
        continue;
      }
      changes.add(
          new ApprovalLog.Change("no case", show(orphan.path()), List.of("deleted the file")));
      if (!request.dryRun()) {
        Files.delete(file);
      }
    }
  }

  /** What a killed approval left behind. */
  private void removeUnfinishedFiles() throws IOException {
    for (Path file :
        store
            .entries()
            .filter(entry -> !request.dryRun() && entry.toString().endsWith(AtomicFile.UNFINISHED))
            .toList()) {
      Files.delete(file);
    }
  }

  private String show(String path) {
    return project.show(project.baselines().resolve(path));
  }
}
