package dev.ranksum.instrument.work;

import dev.ranksum.instrument.work.RuntimeCosts.Symbol;
import dev.ranksum.profile.code.FunctionName;
import dev.ranksum.profile.code.Place;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * In the functions of one process that start parallel regions, finds the lines outside those
 * regions, with what they call. A compiler gives each region's code a symbol of its own.
 */
final class SerialLines {
  private static final class Cost {
    final Place place;
    final @Nullable Symbol callee;
    long instructions;

    Cost(Place place, @Nullable Symbol callee, long instructions) {
      this.place = place;
      this.callee = callee;
      this.instructions = instructions;
    }
  }

  private final Map<Symbol, List<Cost>> costs = new HashMap<>();
  private final Map<Symbol, Set<Symbol>> callers = new HashMap<>();

  void add(Symbol symbol, Place place, long instructions) {
    List<Cost> own = costs.computeIfAbsent(symbol, unused -> new ArrayList<>());
    Cost last = own.isEmpty() ? null : own.get(own.size() - 1);
    if (last != null && last.callee == null && last.place.equals(place)) {
      last.instructions += instructions;
    } else {
      own.add(new Cost(place, null, instructions));
    }
  }

  void addCall(Symbol caller, Place place, Symbol callee, long instructions) {
    costs
        .computeIfAbsent(caller, unused -> new ArrayList<>())
        .add(new Cost(place, callee, instructions));
    callers.computeIfAbsent(callee, unused -> new HashSet<>()).add(caller);
  }

  /** A call that leads to a region is left out, since it is not serial. */
  void addTo(Map<Place, Long> lines) {
    List<Symbol> regions =
        callers.keySet().stream().filter(one -> FunctionName.isOfARegion(one.name())).toList();
    Set<Symbol> leadToOne = new HashSet<>();
    for (Deque<Symbol> open = new ArrayDeque<>(regions); !open.isEmpty(); ) {
      Symbol next = open.removeFirst();
      if (leadToOne.add(next)) {
        open.addAll(callers.getOrDefault(next, Set.of()));
      }
    }
    regions.stream()
        .flatMap(region -> callers.getOrDefault(region, Set.of()).stream())
        .filter(starter -> !FunctionName.isOfARegion(starter.name()))
        .distinct()
        .flatMap(starter -> costs.getOrDefault(starter, List.of()).stream())
        .filter(cost -> cost.place.line() > 0 && !leadToOne.contains(cost.callee))
        .forEach(cost -> lines.merge(cost.place, cost.instructions, Long::sum));
  }
}
