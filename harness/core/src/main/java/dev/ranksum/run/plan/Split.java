package dev.ranksum.run.plan;

import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.derive.Derivations;
import dev.ranksum.model.result.Shard;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Deals a run's cases to its shards. Each machine works this out alone, so it goes by nothing but
 * the cases' ids and by which of them are held to each other.
 */
final class Split {
  private Split() {}

  /**
   * Whether a case is one shard's. Every shard lists every suite. The tests are dealt by
   * themselves, since the other cases are dealt before any test is known.
   */
  static Predicate<Case> share(List<Case> cases, Shard shard) {
    Set<CaseId> own = new HashSet<>();
    for (List<Case> kind :
        cases.stream()
            .filter(wanted -> !wanted.awaitsListing())
            .collect(groupingBy(wanted -> wanted.test().isPresent()))
            .values()) {
      own.addAll(share(kind.stream().map(Case::id).toList(), Derivations.freeAxesOf(kind), shard));
    }
    return wanted -> wanted.awaitsListing() || own.contains(wanted.id());
  }

  /**
   * The largest group goes first, each to the shard that has the fewest cases so far. Neighbours in
   * a matrix take about as long as each other, and so land on different shards.
   *
   * @param free the axes on which the cases of one group differ
   */
  static Set<CaseId> share(List<CaseId> ids, Map<String, Set<String>> free, Shard shard) {
    Map<String, List<CaseId>> groups =
        ids.stream()
            .collect(
                groupingBy(
                    id -> Derivations.groupOf(id, free).toString(),
                    TreeMap::new,
                    Collectors.toList()));
    List<List<CaseId>> largestFirst =
        groups.values().stream().sorted(Comparator.comparingInt(group -> -group.size())).toList();
    PriorityQueue<Load> loads =
        new PriorityQueue<>(Comparator.comparingInt(Load::cases).thenComparingInt(Load::index));
    IntStream.rangeClosed(1, shard.count()).forEach(index -> loads.add(new Load(index, 0)));
    Set<CaseId> own = new HashSet<>();
    for (List<CaseId> group : largestFirst) {
      Load least = loads.remove();
      loads.add(new Load(least.index(), least.cases() + group.size()));
      if (least.index() == shard.index()) {
        own.addAll(group);
      }
    }
    return own;
  }

  private record Load(int index, int cases) {}
}
