package dev.ranksum.profile.code;

import dev.ranksum.model.code.Breakdown;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Unfolds a call graph into a tree. The graph only tells each function's callers, so a function
 * with several is taken to spend each one's share alike.
 *
 * <p>Calls within a cycle count the same work again at each turn. So a cycle is taken as a whole:
 * the function by which it is entered stands above its other members.
 */
final class CallTree {
  /** A narrower frame could not be seen. */
  private static final double LEAST_SHARE = 0.002;

  private static final int DEEPEST = 40;
  private static final int MOST_FRAMES = 1000;

  private final Map<String, Double> own = new TreeMap<>();
  private final Map<String, Map<String, Double>> inlined = new HashMap<>();

  /** For each function, the parts that its calls are of the cycles that they enter. */
  private final Map<String, Map<String, Double>> callees = new TreeMap<>();

  /** With what a function calls outside its cycle. Summed from own costs, so that frames add up. */
  private final Map<String, Double> inclusive = new HashMap<>();

  /** The part of each cycle that no call accounts for, under the name of its first member. */
  private final Map<String, Double> roots = new TreeMap<>();

  private final Cycles cycles;
  private final List<Breakdown.Frame> frames = new ArrayList<>();
  private double least;

  private CallTree(Located located) {
    located
        .costs()
        .forEach(
            (place, value) -> {
              own.merge(place.host(), value, Double::sum);
              if (!place.function().equals(place.host())) {
                inlined
                    .computeIfAbsent(place.host(), unused -> new TreeMap<>())
                    .merge(place.function(), value, Double::sum);
              }
            });
    located
        .calls()
        .forEach(
            (call, value) -> {
              own.putIfAbsent(call.caller(), 0.0);
              own.putIfAbsent(call.callee(), 0.0);
              if (value > 0) {
                callees
                    .computeIfAbsent(call.caller(), unused -> new TreeMap<>())
                    .put(call.callee(), value);
              }
            });
    cycles = new Cycles(own.keySet(), function -> calleesOf(function).keySet());
    callees.forEach((caller, calls) -> calls.keySet().removeAll(cycles.of(caller)));
    shareOut();
  }

  static List<Breakdown.Frame> of(Located located) {
    if (located.calls().isEmpty()) {
      return located.frames();
    }
    CallTree tree = new CallTree(located);
    tree.least = LEAST_SHARE * tree.own.values().stream().mapToDouble(Double::doubleValue).sum();
    do {
      tree.frames.clear();
      tree.roots.forEach((function, share) -> tree.enter(function, share, 0));
      tree.least *= 2;
    } while (tree.frames.size() > MOST_FRAMES);
    return List.copyOf(tree.frames);
  }

  /** Turns the costs of calls into shares, callees before their callers. */
  private void shareOut() {
    Map<String, Double> called = new HashMap<>();
    callees
        .values()
        .forEach(calls -> calls.forEach((to, cost) -> called.merge(first(to), cost, Double::sum)));
    Map<String, Double> whole = new HashMap<>();
    for (List<String> cycle : cycles.calleesFirst()) {
      for (String function : cycle) {
        double sum = own.getOrDefault(function, 0.0);
        for (Map.Entry<String, Double> call : calleesOf(function).entrySet()) {
          call.setValue(call.getValue() / whole.getOrDefault(first(call.getKey()), 1.0));
          sum += call.getValue() * costOf(cycles.of(call.getKey()));
        }
        inclusive.put(function, sum);
      }
      double cost = costOf(cycle);
      double byCalls = called.getOrDefault(cycle.get(0), 0.0);
      whole.put(cycle.get(0), Math.max(cost, byCalls));
      if (cost > byCalls) {
        roots.put(cycle.get(0), 1 - byCalls / cost);
      }
    }
  }

  private void enter(String function, double share, int depth) {
    List<String> cycle = cycles.of(function);
    if (keeps(function, share * costOf(cycle), depth)) {
      addBeneath(function, share, depth + 1);
      for (String member : cycle) {
        if (!member.equals(function) && keeps(member, share * costOf(List.of(member)), depth + 1)) {
          addBeneath(member, share, depth + 2);
        }
      }
    }
  }

  private void addBeneath(String function, double share, int depth) {
    inlined
        .getOrDefault(function, Map.of())
        .forEach((name, value) -> keeps(name, share * value, depth));
    calleesOf(function).forEach((callee, part) -> enter(callee, share * part, depth));
  }

  /** Adds a frame, unless it is too small or too deep. */
  private boolean keeps(String function, double value, int depth) {
    return value > least
        && depth < DEEPEST
        && frames.add(new Breakdown.Frame(depth, Breakdowns.name(function), Math.rint(value)));
  }

  private Map<String, Double> calleesOf(String function) {
    return callees.getOrDefault(function, Map.of());
  }

  private String first(String function) {
    return cycles.of(function).get(0);
  }

  private double costOf(List<String> functions) {
    return functions.stream().mapToDouble(one -> inclusive.getOrDefault(one, 0.0)).sum();
  }
}
