package dev.ranksum.explain.review;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.Location;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.spec.CaseId;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * What can show that two cases with the same {@link Symptoms} have one cause.
 *
 * @param lines those of the project that its findings blame
 * @param changes the relative change of each leading metric; empty if one has none
 * @param dividedByFunction whether its metrics could name a place in the code
 */
record CauseSigns(
    CaseResult result, Set<Location> lines, List<Double> changes, boolean dividedByFunction) {
  static CauseSigns of(CaseResult result) {
    List<MetricResult> leading = Symptoms.leading(result);
    List<Double> changes =
        leading.stream()
            .flatMap(metric -> Stream.ofNullable(metric.change()))
            .filter(change -> change != 0)
            .sorted()
            .toList();
    return new CauseSigns(
        result,
        result.findings().stream().flatMap(finding -> finding.place().stream()).collect(toSet()),
        changes.size() == leading.size() ? changes : List.of(),
        leading.stream()
            .anyMatch(metric -> metric.counting().byFunction() || !metric.breakdown().isEmpty()));
  }

  /** Whether this case's findings tell the other's cause too. */
  boolean explains(CauseSigns other) {
    if (result.metrics().isEmpty()) {
      // They failed with the same message.
      return true;
    }
    if (!lines.isEmpty() && !other.lines.isEmpty()) {
      return lines.containsAll(other.lines);
    }
    return (!changes.isEmpty() && changes.equals(other.changes))
        || (!dividedByFunction
            && !other.dividedByFunction
            && CaseId.scenarioOf(result.id()).equals(CaseId.scenarioOf(other.result.id())));
  }
}
