package dev.ranksum.derive;

import static java.util.stream.Collectors.toCollection;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.derived.Derived;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/** The list of derivations, and the groups of cases that they need. */
public final class Derivations {
  private static final List<Derivation> ALL =
      List.of(new Efficiency(), new SameAcross(), new Predictions());

  private Derivations() {}

  public static Map<CaseId, Derived> of(List<MeasuredCase> group) {
    Map<CaseId, Derived> all = new HashMap<>();
    ALL.forEach(
        derivation ->
            derivation.of(group).forEach((id, derived) -> all.merge(id, derived, Derived::and)));
    return all;
  }

  /** See {@link Derivation#previewOf}. */
  public static List<Metric> previewOf(MeasuredCase member) {
    return ALL.stream().flatMap(derivation -> derivation.previewOf(member).stream()).toList();
  }

  /**
   * For each scenario, all axes across which any of its cases is taken together with another. Cases
   * that differ only on these are one group. That also keeps a chain of comparisons whole.
   */
  public static Map<String, Set<String>> freeAxesOf(List<Case> cases) {
    return freeAxesOf(cases, ALL);
  }

  private static Map<String, Set<String>> freeAxesOf(List<Case> cases, List<Derivation> of) {
    Map<String, Set<String>> free = new HashMap<>();
    for (Case wanted : cases) {
      of.stream()
          .flatMap(derivation -> derivation.axesOf(wanted))
          .forEach(free.computeIfAbsent(wanted.id().scenario(), unused -> new HashSet<>())::add);
    }
    return free;
  }

  /** The same for all cases of one group. */
  public static CaseId groupOf(CaseId id, Map<String, Set<String>> freeAxes) {
    return id.over(freeAxes.getOrDefault(id.scenario(), Set.of()));
  }

  /** Some of the cases, and those that their verdicts need, in the order of all. */
  public static List<Case> withPeers(List<Case> cases, Predicate<Case> some) {
    Set<CaseId> taken =
        cases.stream().filter(some).map(Case::id).collect(toCollection(HashSet::new));
    // A peer may need peers of its own.
    for (int before = 0; before < taken.size(); ) {
      before = taken.size();
      for (Derivation derivation : ALL) {
        Map<String, Set<String>> free = freeAxesOf(cases, List.of(derivation));
        Set<CaseId> groups = taken.stream().map(id -> groupOf(id, free)).collect(toSet());
        cases.stream()
            .filter(other -> derivation.isPeer(other) && groups.contains(groupOf(other.id(), free)))
            .forEach(peer -> taken.add(peer.id()));
      }
    }
    return cases.stream().filter(wanted -> taken.contains(wanted.id())).toList();
  }
}
