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
 */
final class CallTree {
  /** A narrower frame could not be seen. */
  private static final double LEAST_SHARE = 0.002;

  private static final int DEEPEST = 40;
  private static final int MOST_FRAMES = 1000;

  private final Map<String, Map<String, Double>> callees = new TreeMap<>();
  private final Map<String, Map<String, Double>> inlined = new HashMap<>();
  private final Map<String, Double> inclusive = new TreeMap<>();
  private final Map<String, Double> called = new HashMap<>();
  private final List<Breakdown.Frame> frames = new ArrayList<>();
  private double total;

  private CallTree(Located located) {
    located
        .costs()
        .forEach(
            (place, value) -> {
              total += value;
              inclusive.merge(place.host(), value, Double::sum);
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
              if (!call.caller().equals(call.callee())) {
                callees
                    .computeIfAbsent(call.caller(), unused -> new TreeMap<>())
                    .put(call.callee(), value);
                inclusive.merge(call.caller(), value, Double::sum);
                called.merge(call.callee(), value, Double::sum);
              }
            });
  }

  static List<Breakdown.Frame> of(Located located) {
    if (located.calls().isEmpty()) {
      return List.of();
    }
    CallTree tree = new CallTree(located);
    tree.inclusive.forEach(
        (function, value) ->
            tree.add(function, value - tree.called.getOrDefault(function, 0.0), new ArrayList<>()));
    return List.copyOf(tree.frames);
  }

  private void add(String function, double value, List<String> path) {
    if (path.contains(function) || !keeps(function, value, path.size())) {
      return;
    }
    double share = Math.min(1, value / inclusive.getOrDefault(function, value));
    path.add(function);
    inlined
        .getOrDefault(function, Map.of())
        .forEach((name, own) -> keeps(name, share * own, path.size()));
    callees
        .getOrDefault(function, Map.of())
        .forEach((callee, beneath) -> add(callee, share * beneath, path));
    path.remove(path.size() - 1);
  }

  /** Adds a frame, unless it is too small or the tree too large. */
  private boolean keeps(String function, double value, int depth) {
    return value > LEAST_SHARE * total
        && depth < DEEPEST
        && frames.size() < MOST_FRAMES
        && frames.add(new Breakdown.Frame(depth, Breakdowns.name(function), Math.rint(value)));
  }
}
