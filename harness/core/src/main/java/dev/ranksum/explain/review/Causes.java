package dev.ranksum.explain.review;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.Explanation;
import dev.ranksum.explain.Movement;
import dev.ranksum.explain.Sites;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sorts a run's findings into {@link Cause}s. */
final class Causes {

  /** More findings than this in the very same cases are told together. */
  private static final int MOST_APART = 3;

  /** A run of so few cases has room for a line on each that is not red. */
  private static final int SMALL_RUN = 25;

  private static final int LONGEST_FIGURES = 160;
  private static final int MOST_NAMED = 3;

  private final List<CaseResult> cases;
  private final Map<String, Integer> positions = new HashMap<>();
  private final Map<String, List<Symptom>> symptoms = new LinkedHashMap<>();

  Causes(List<CaseResult> worstFirst) {
    cases = worstFirst;
    for (CaseResult result : cases) {
      positions.put(result.id(), positions.size());
      symptoms.put(result.id(), Symptom.of(result));
    }
  }

  List<Cause> all() {
    return Stream.concat(bySymptoms(), byMessages())
        .sorted(
            Comparator.comparing((Cause cause) -> !cause.lead().answerChanged())
                .thenComparing(cause -> cause.lead().verdict(), Verdict.AS_TOLD)
                .thenComparingInt(
                    cause ->
                        cause
                            .cases()
                            .mapToInt(result -> positions.getOrDefault(result.id(), 0))
                            .min()
                            .orElseThrow()))
        .toList();
  }

  /**
   * What many cases share is taken out of them. The rest of a case is told in one piece, together
   * with the cases that have the same rest.
   */
  private Stream<Cause> bySymptoms() {
    Map<Set<String>, List<List<Symptom>>> ofMany = new LinkedHashMap<>();
    Map<String, Map<Integer, Symptom>> rests = new LinkedHashMap<>();
    List<List<Symptom>> groups =
        SameSymptoms.among(symptoms.values().stream().flatMap(List::stream).toList());
    for (int number = 0; number < groups.size(); number++) {
      List<Symptom> group = groups.get(number);
      Set<String> ids = group.stream().map(symptom -> symptom.result().id()).collect(toSet());
      if (ids.size() > Cause.FEW) {
        ofMany.computeIfAbsent(ids, unused -> new ArrayList<>()).add(group);
      } else {
        for (Symptom symptom : group) {
          rests
              .computeIfAbsent(symptom.result().id(), unused -> new LinkedHashMap<>())
              .put(number, symptom);
        }
      }
    }
    Map<Set<Integer>, List<Symptom>> ofFew = new LinkedHashMap<>();
    for (Map<Integer, Symptom> rest : rests.values()) {
      ofFew.computeIfAbsent(rest.keySet(), unused -> new ArrayList<>()).addAll(rest.values());
    }
    return Stream.concat(
            ofMany.values().stream().flatMap(Causes::toldTogether), ofFew.values().stream())
        .map(this::cause);
  }

  /** Each finding stands alone, so that it can be approved alone, unless there are too many. */
  private static Stream<List<Symptom>> toldTogether(List<List<Symptom>> groups) {
    return groups.stream()
        .collect(groupingBy(group -> group.get(0).lead().verdict(), TreeMap::new, toList()))
        .values()
        .stream()
        .flatMap(alike -> alike.size() > MOST_APART ? Stream.of(joined(alike)) : alike.stream());
  }

  private static List<Symptom> joined(List<List<Symptom>> groups) {
    return groups.stream().flatMap(List::stream).toList();
  }

  private Cause cause(List<Symptom> all) {
    Map<String, List<Symptom>> byCase =
        all.stream()
            .collect(groupingBy(symptom -> symptom.result().id(), LinkedHashMap::new, toList()));
    List<Symptom> ofLead = byCase.values().iterator().next();
    CaseResult lead = partOf(ofLead);
    Set<String> told = Symptom.moved(lead).map(Symptom::subjectOf).collect(toSet());
    Map<String, Set<MetricKey>> metrics = new HashMap<>();
    if (all.stream().allMatch(Symptom::isApprovable)) {
      byCase.forEach((id, own) -> metrics.put(id, keysOf(own)));
    }
    return new Cause(
        lead,
        byCase.values().stream().skip(1).map(own -> echo(own, told)).toList(),
        Words.some(
            ofLead.stream().map(symptom -> Movement.subject(symptom.lead())).toList(), MOST_NAMED),
        metrics);
  }

  /** A case without its other symptoms. The times that only follow go with its first symptom. */
  private CaseResult partOf(List<Symptom> some) {
    CaseResult result = some.get(0).result();
    List<Symptom> own = requireNonNull(symptoms.get(result.id()));
    if (some.size() == own.size()) {
      return result;
    }
    Set<MetricKey> here = keysOf(some);
    Set<MetricKey> elsewhere =
        here.contains(own.get(0).lead().key())
            ? keysOf(own)
            : Symptom.moved(result).map(MetricResult::key).collect(toCollection(HashSet::new));
    elsewhere.removeAll(here);
    return Explanation.without(result, elsewhere);
  }

  private static Set<MetricKey> keysOf(List<Symptom> some) {
    return some.stream()
        .flatMap(symptom -> symptom.metrics().stream())
        .map(MetricResult::key)
        .collect(toCollection(HashSet::new));
  }

  private Cause.Echo echo(List<Symptom> own, Set<String> told) {
    CaseResult result = partOf(own);
    Stream<String> answers =
        result.findings().stream()
            .filter(finding -> finding.verdict() == Verdict.CHANGED)
            .map(finding -> Words.shortened(finding.text(), LONGEST_FIGURES));
    Stream<String> costs =
        own.stream()
            .map(Symptom::lead)
            .filter(metric -> metric.verdict() != Verdict.CHANGED)
            .limit(MOST_NAMED)
            .map(metric -> Movement.subject(metric) + figuresOf(metric));
    Set<MetricKey> keys = keysOf(own);
    MetricResult first = own.get(0).lead();
    Double change = own.size() > 1 || Sites.direction(first) == 0 ? null : first.change();
    return new Cause.Echo(
        result,
        Stream.concat(answers, costs).collect(joining("; ")),
        change == null ? OptionalDouble.empty() : OptionalDouble.of(change),
        Symptom.moved(result)
            .filter(
                metric -> !keys.contains(metric.key()) && !told.contains(Symptom.subjectOf(metric)))
            .map(Movement::subject)
            .distinct()
            .toList());
  }

  private static String figuresOf(MetricResult metric) {
    if (metric.current() == null) {
      return " is missing";
    }
    return metric.role() == Role.DEFECT ? "" : " " + Movement.of(metric);
  }

  private Stream<Cause> byMessages() {
    return cases.stream()
        .filter(result -> symptoms.getOrDefault(result.id(), List.of()).isEmpty())
        .collect(groupingBy(CaseResult::verdict, TreeMap::new, toList()))
        .values()
        .stream()
        .flatMap(alike -> SameWords.groups(alike, CaseResult::id, Causes::gistOf).stream())
        .flatMap(
            group ->
                group.get(0).verdict().isRed()
                        || group.get(0).unrun()
                        || (group.size() > Cause.FEW && cases.size() > SMALL_RUN)
                    ? Stream.of(group)
                    : group.stream().map(List::of))
        .map(Causes::ofMessage);
  }

  /** The figures of a failure matter, and those of a case that is not red do not. */
  private static String gistOf(CaseResult result) {
    if (result.isKnownFailure()) {
      return "known failure " + result.execution().knownFailure();
    }
    return result.verdict().isRed()
        ? SameWords.withoutPointer(result.message())
        : SameWords.withoutFigures(result.message());
  }

  private static Cause ofMessage(List<CaseResult> group) {
    CaseResult lead =
        group.stream()
            .filter(result -> SameWords.withoutPointer(result.message()).equals(result.message()))
            .findFirst()
            .orElse(group.get(0));
    List<Cause.Echo> others = new ArrayList<>();
    for (CaseResult result : group) {
      String own = SameWords.withoutPointer(result.message());
      if (!result.id().equals(lead.id())) {
        others.add(
            new Cause.Echo(
                result,
                own.equals(lead.message()) ? "" : Words.shortened(own, LONGEST_FIGURES),
                OptionalDouble.empty(),
                List.of()));
      }
    }
    return new Cause(lead, others, "", Map.of());
  }
}
