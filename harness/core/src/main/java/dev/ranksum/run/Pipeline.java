package dev.ranksum.run;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.derive.Derivations;
import dev.ranksum.experiment.share.CoreLease;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.run.cases.CaseOutcome;
import dev.ranksum.run.cases.Group;
import dev.ranksum.run.cases.JudgedCase;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;

/**
 * Takes a run's cases through the stages: sample each, derive over its group, judge and explain.
 */
final class Pipeline implements AutoCloseable {
  private final Lookahead lookahead;
  private final Iterator<Case> unsampled;
  private final Map<String, Set<String>> freeAxes;
  private final Map<CaseId, List<Case>> groups;
  private final Map<CaseId, CaseOutcome> sampled = new HashMap<>();
  private final Map<CaseId, JudgedCase> judged = new HashMap<>();

  Pipeline(
      List<Case> cases, Set<Kind> gatedKinds, BiFunction<Case, CoreLease, CaseOutcome> runner) {
    lookahead = new Lookahead(cases, gatedKinds, runner);
    unsampled = cases.iterator();
    freeAxes = Derivations.freeAxesOf(cases);
    groups =
        cases.stream().collect(groupingBy(wanted -> Derivations.groupOf(wanted.id(), freeAxes)));
  }

  /**
   * Each case can be taken once. Cases are launched in their order, as far as its group reaches.
   */
  JudgedCase take(Case wanted) {
    if (!judged.containsKey(wanted.id())) {
      List<CaseOutcome> outcomes =
          requireNonNull(groups.get(Derivations.groupOf(wanted.id(), freeAxes))).stream()
              .map(this::sample)
              .toList();
      Group group = new Group(outcomes);
      for (CaseOutcome outcome : outcomes) {
        judged.put(
            outcome.wanted().id(), lookahead.betweenTimings(() -> JudgedCase.of(outcome, group)));
      }
    }
    return requireNonNull(judged.remove(wanted.id()));
  }

  private CaseOutcome sample(Case wanted) {
    while (!sampled.containsKey(wanted.id())) {
      Case next = unsampled.next();
      sampled.put(next.id(), lookahead.take(next));
    }
    return requireNonNull(sampled.remove(wanted.id()));
  }

  @Override
  public void close() {
    lookahead.close();
  }
}
