package dev.ranksum.explain.review;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.explain.Movement;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The cases that are shown to be red for one cause, so that it is told once. Any other case stands
 * alone.
 *
 * @param lead the one that tells most
 */
public record Cause(CaseResult lead, List<Cause.Echo> others) {
  private static final int LONGEST_ANSWER = 160;
  private static final int MOST_NAMED = 3;

  /** Another case with this cause, and its own figures. */
  public record Echo(CaseResult result, String text) {}

  /** In the order of their first cases. */
  public static List<Cause> of(List<CaseResult> cases) {
    Map<Symptoms, List<List<CauseSigns>>> bySymptoms = new HashMap<>();
    List<List<CauseSigns>> groups = new ArrayList<>();
    for (CaseResult result : cases) {
      CauseSigns own = CauseSigns.of(result);
      List<List<CauseSigns>> alike =
          bySymptoms.computeIfAbsent(Symptoms.of(result), unused -> new ArrayList<>());
      Optional<List<CauseSigns>> group =
          alike.stream().filter(one -> one.get(0).explains(own)).findFirst();
      if (group.isEmpty()) {
        alike.add(new ArrayList<>(List.of(own)));
        groups.add(alike.get(alike.size() - 1));
      } else {
        boolean tellsMore = group.get().get(0).lines().isEmpty() && !own.lines().isEmpty();
        group.get().add(tellsMore ? 0 : group.get().size(), own);
      }
    }
    return groups.stream().map(Cause::ledByTheFirst).toList();
  }

  private static Cause ledByTheFirst(List<CauseSigns> group) {
    CaseResult lead = group.get(0).result();
    return new Cause(
        lead,
        group.stream()
            .skip(1)
            .map(other -> new Echo(other.result(), echo(lead, other.result())))
            .toList());
  }

  public Stream<CaseResult> cases() {
    return Stream.concat(Stream.of(lead), others.stream().map(Echo::result));
  }

  public int size() {
    return 1 + others.size();
  }

  /** Such as "MPI_Allreduce calls in 6 cases"; for one case, its id. */
  public String title() {
    if (others.isEmpty()) {
      return lead.id();
    }
    List<String> subjects = Symptoms.leading(lead).stream().map(Movement::subject).toList();
    return (subjects.isEmpty() ? "the same way" : Words.some(subjects, MOST_NAMED))
        + " in "
        + Words.count(size(), "case");
  }

  /** Its own figures, and whatever else is red in it alone. */
  private static String echo(CaseResult lead, CaseResult result) {
    List<MetricResult> leading = Symptoms.leading(result);
    Stream<String> answers =
        result.findings().stream()
            .filter(finding -> finding.verdict() == Verdict.CHANGED)
            .map(finding -> Words.shortened(finding.text(), LONGEST_ANSWER));
    Stream<String> costs =
        leading.stream()
            .filter(metric -> metric.verdict() != Verdict.CHANGED)
            .limit(MOST_NAMED)
            .map(
                metric ->
                    Movement.subject(metric)
                        + " "
                        + (metric.current() == null ? "is missing" : Movement.of(metric)));
    Set<String> told =
        Stream.concat(lead.metrics().stream().filter(MetricResult::red), leading.stream())
            .map(Symptoms::subjectOf)
            .collect(toSet());
    List<String> own =
        result.metrics().stream()
            .filter(metric -> metric.red() && !told.contains(Symptoms.subjectOf(metric)))
            .map(Movement::subject)
            .distinct()
            .toList();
    return Stream.concat(answers, costs).collect(joining("; "))
        + (own.isEmpty() ? "" : "; also " + Words.some(own, MOST_NAMED));
  }
}
