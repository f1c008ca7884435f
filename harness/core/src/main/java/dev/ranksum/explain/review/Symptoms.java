package dev.ranksum.explain.review;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/** What is red in a case, less what depends on its size and what only follows from the rest. */
record Symptoms(Verdict verdict, Set<String> subjects) {
  static Symptoms of(CaseResult result) {
    if (!result.verdict().isRed()) {
      return new Symptoms(result.verdict(), Set.of(result.id()));
    }
    List<MetricResult> leading = leading(result);
    if (leading.isEmpty()) {
      return new Symptoms(result.verdict(), Set.of(result.message()));
    }
    // Every program has a time and does work, so that alone links no two scenarios.
    String scenario = CaseId.scenarioOf(result.id());
    return new Symptoms(
        result.verdict(),
        leading.stream()
            .map(
                metric ->
                    (isCost(metric) || metric.counting().byFunction() ? scenario + " " : "")
                        + metric.verdict()
                        + " "
                        + subjectOf(metric))
            .collect(toSet()));
  }

  /** One red metric of each subject. A time only leads where no count or answer explains it. */
  static List<MetricResult> leading(CaseResult result) {
    List<MetricResult> red = result.metrics().stream().filter(MetricResult::red).toList();
    Map<String, MetricResult> bySubject = new LinkedHashMap<>();
    red.stream()
        .filter(metric -> !isCost(metric))
        .forEach(metric -> bySubject.putIfAbsent(subjectOf(metric), metric));
    return bySubject.isEmpty() ? red.stream().limit(1).toList() : List.copyOf(bySubject.values());
  }

  /** A call's count, bytes and time are one subject, however a format spells the call. */
  static String subjectOf(MetricResult metric) {
    Role role = metric.role();
    if (metric.counting().byFunction()) {
      return metric.definition().source();
    }
    return metric.kind() != Kind.RESULT
            && (role == Role.CALLS || role == Role.BYTES || role == Role.TIME)
        ? metric.key().region().toLowerCase(Locale.ROOT).replaceFirst("^mpi_", "")
        : metric.key().region() + "/" + metric.key().measure();
  }

  private static boolean isCost(MetricResult metric) {
    return metric.verdict() == Verdict.REGRESSED
        && (metric.kind() == Kind.TIMED
            || metric.definition().isInSeconds()
            || metric.role() == Role.EFFICIENCY);
  }
}
