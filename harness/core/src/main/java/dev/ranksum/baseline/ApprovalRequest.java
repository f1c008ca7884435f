package dev.ranksum.baseline;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.InputException;
import dev.ranksum.model.baseline.BaselineFile;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.MetricNames;
import dev.ranksum.model.result.CaseNames;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks to approve.
 *
 * @param cases none for all
 * @param except the cases that are left out of those
 * @param metrics globs of {@code REGION/MEASURE}; none for all
 * @param finding by each case's id, the only metrics that are taken; empty for no such limit
 * @param addSamples whether timings that have not moved gain this run's samples
 * @param prune whether all that has vanished is deleted
 * @param pruneOnly without {@code prune}, the cases whose vanished metrics are deleted, and the
 *     files that are deleted if their case is gone
 * @param claims whether a case that exists now has a {@link FileName}
 */
public record ApprovalRequest(
    List<Glob> cases,
    List<Glob> except,
    List<Glob> metrics,
    Map<String, Set<MetricKey>> finding,
    @Nullable String reason,
    boolean addSamples,
    boolean prune,
    List<Glob> pruneOnly,
    boolean dryRun,
    Function<String, Claim> claims) {
  /**
   * The cases of a run that are asked for, worst first.
   *
   * @throws InputException if the request does not fit the results
   */
  List<CaseResult> select(RunResult run) {
    if (run.origin() != RunResult.Origin.RUN) {
      throw new InputException(
          "these results come from \""
              + run.origin()
              + "\", and belong to no run. Run the scenarios, then approve.");
    }
    if (run.cases().isEmpty() && !prune && pruneOnly.isEmpty()) {
      throw new InputException("no case ran in that run. Run the scenarios again, then approve.");
    }
    List<String> ids = run.cases().stream().map(CaseResult::id).toList();
    CaseNames names = new CaseNames(run);
    // A misspelt exception would approve the very case that it is meant to keep out.
    for (Glob glob : Stream.concat(cases.stream(), except.stream()).toList()) {
      if (names.namedBy(glob).isEmpty()) {
        throw new InputException(
            "no case of the run matches "
                + Words.quoted(glob.text())
                + ". "
                + Suggestion.among(glob.text(), ids));
      }
    }
    Set<String> named = names.select(cases, except);
    List<CaseResult> selected =
        run.worstFirst().stream().filter(result -> named.contains(result.id())).toList();
    List<MetricKey> keys =
        selected.stream()
            .flatMap(result -> result.metrics().stream())
            .map(MetricResult::key)
            .toList();
    for (Glob glob : metrics) {
      if (keys.stream().noneMatch(key -> matches(glob, key))) {
        throw new InputException(
            "no metric matches "
                + Words.quoted(glob.text())
                + ". "
                + Suggestion.among(
                    glob.text(),
                    keys.stream().map(key -> key.region() + "/" + key.measure()).collect(toSet())));
      }
    }
    return selected;
  }

  /** Whether the vanished metrics of a case are deleted. */
  boolean prunes(String caseId) {
    return prune || (!pruneOnly.isEmpty() && CaseId.isSelected(caseId, pruneOnly));
  }

  /** Whether a baseline file whose case is gone is deleted. */
  boolean prunes(BaselineFile orphan) {
    return (prune && cases.isEmpty() && metrics.isEmpty())
        || pruneOnly.stream().anyMatch(glob -> glob.matches("baselines/" + orphan.path()));
  }

  boolean selects(String caseId, MetricKey key) {
    return (metrics.isEmpty() || metrics.stream().anyMatch(glob -> matches(glob, key)))
        && (finding.isEmpty() || finding.getOrDefault(caseId, Set.of()).contains(key));
  }

  private static boolean matches(Glob glob, MetricKey key) {
    return MetricNames.of(key).stream().anyMatch(glob::matches);
  }
}
