package dev.ranksum.explain.review;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.ranksum.explain.Sites;
import dev.ranksum.explain.path.PathStory;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * One thing that moved in one case.
 *
 * @param lead the metric that names it
 * @param metrics all that it is made of, such as a call's count, bytes and time
 * @param sites where it moved; empty if that is not known
 */
record Symptom(
    CaseResult result, MetricResult lead, List<MetricResult> metrics, Set<String> sites) {

  /** What two symptoms of one cause have in common, whatever the sizes of their cases. */
  record Likeness(String subject, int direction, boolean approvable) {}

  /**
   * What is red in a case, or else what has improved. A time only counts where no count or answer
   * explains it.
   */
  static List<Symptom> of(CaseResult result) {
    Map<String, List<MetricResult>> bySubject =
        moved(result).collect(groupingBy(Symptom::subjectOf, LinkedHashMap::new, toList()));
    List<Symptom> all = bySubject.values().stream().map(alike -> of(result, alike)).toList();
    List<Symptom> symptoms = new ArrayList<>();
    Map<String, Symptom> calls = new HashMap<>();
    for (Symptom symptom : all) {
      if (symptom.lead.role() == Role.CALLS && !isCost(symptom.lead)) {
        calls.putIfAbsent(regionOf(symptom.lead), symptom);
      }
    }
    for (Symptom symptom : all) {
      Symptom count = calls.get(regionOf(symptom.lead));
      Optional<Symptom> work = symptom.workBehindItsPath(all);
      if (work.isPresent()) {
        work.get().metrics.addAll(symptom.metrics);
      } else if (count != null && symptom.follows(count)) {
        count.metrics.addAll(symptom.metrics);
      } else if (!isCost(symptom.lead)) {
        symptoms.add(symptom);
      }
    }
    return symptoms.isEmpty() ? all.stream().limit(1).toList() : symptoms;
  }

  private static Symptom of(CaseResult result, List<MetricResult> alike) {
    MetricResult lead =
        alike.stream().filter(one -> !one.breakdown().isEmpty()).findFirst().orElse(alike.get(0));
    return new Symptom(
        result, lead, new ArrayList<>(alike), Sites.of(lead, CaseId.scenarioOf(result.id())));
  }

  static Stream<MetricResult> moved(CaseResult result) {
    return result.metrics().stream()
        .filter(
            metric ->
                result.verdict() == Verdict.IMPROVED
                    ? metric.gated() && metric.verdict() == Verdict.IMPROVED
                    : metric.red());
  }

  /** A critical path that only follows the work is part of that work's symptom. */
  private Optional<Symptom> workBehindItsPath(List<Symptom> all) {
    return PathStory.of(lead, result.metrics())
        .filter(PathStory::isToldByTheWork)
        .flatMap(
            story ->
                all.stream()
                    .filter(one -> one.lead.counting().byFunction())
                    .filter(one -> one.lead.verdict() == lead.verdict())
                    .findFirst());
  }

  /** More calls take more time, and bring more bytes from the same lines. */
  private boolean follows(Symptom count) {
    if (lead.verdict() != count.lead.verdict() || isApprovable() != count.isApprovable()) {
      return false;
    }
    return isCost(lead)
        || (lead.role() == Role.BYTES
            && (sites.isEmpty()
                ? !count.sites.isEmpty() || Objects.equals(lead.change(), count.lead.change())
                : count.sites.containsAll(sites)));
  }

  Likeness likeness() {
    // Every program has a time and does work, so that alone links no two scenarios.
    boolean commonplace =
        sites.isEmpty()
            && (isCost(lead) || lead.counting().byFunction() || lead.role() == Role.CRITICAL_PATH);
    return new Likeness(
        (commonplace ? scenario() + " " : "") + subjectOf(lead),
        Sites.direction(lead),
        isApprovable());
  }

  String scenario() {
    return CaseId.scenarioOf(result.id());
  }

  /** Whether its metric could have named a place in the code. */
  boolean isDivided() {
    return (lead.counting().byFunction() && lead.key().reduce() == Reduce.SUM)
        || (lead.kind() == Kind.EXACT && !lead.breakdown().isEmpty());
  }

  boolean isApprovable() {
    return (result.verdict() != Verdict.FAILED || result.onlyLostMetrics())
        && metrics.stream().noneMatch(MetricResult::isPastApproval);
  }

  /** All the counted work of a region is one subject, and so are a measure's peers and sizes. */
  static String subjectOf(MetricResult metric) {
    return String.join(
        "/",
        metric.verdict().toString(),
        regionOf(metric),
        metric.counting().byFunction() ? metric.definition().source() : metric.key().measure());
  }

  /** With its labels. A call is the same however a format spells it. */
  private static String regionOf(MetricResult metric) {
    Role role = metric.role();
    String region = metric.key().region();
    boolean call =
        metric.kind() != Kind.RESULT
            && (role == Role.CALLS || role == Role.BYTES || role == Role.TIME);
    return (call ? region.toLowerCase(Locale.ROOT).replaceFirst("^mpi_", "") : region)
        + "/"
        + metric.key().labels().without(Labels.PEER).without("size");
  }

  private static boolean isCost(MetricResult metric) {
    return (metric.verdict() == Verdict.REGRESSED || metric.verdict() == Verdict.IMPROVED)
        && (metric.kind() == Kind.TIMED
            || metric.definition().isInSeconds()
            || metric.role() == Role.EFFICIENCY);
  }
}
