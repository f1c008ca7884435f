package dev.ranksum.profile.format.cube;

import dev.ranksum.profile.format.timing.CallPaths;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The call tree as paths, with the positions that each has in the two orders of Cube's rows. */
final class CubeTree {
  /** An OpenMP construct is named by its line, which any edit above it would change. */
  private static final Pattern WITH_LINE = Pattern.compile("(!\\$omp .* @.*):(\\d{1,9})");

  final CallPaths paths = new CallPaths();

  private final Anchor anchor;
  private final CubeArchive archive;
  private final IdentityHashMap<Anchor.Call, Integer> exclusiveOrder = new IdentityHashMap<>();
  private final IdentityHashMap<Anchor.Call, Integer> inclusiveOrder = new IdentityHashMap<>();

  /** Calls of one function from several lines of its caller are one path. */
  private final Map<CallPaths.Node, List<Anchor.Call>> calls = new HashMap<>();

  private int depth;

  CubeTree(Anchor anchor, CubeArchive archive) {
    this.anchor = anchor;
    this.archive = archive;
    for (Anchor.Call root : anchor.roots) {
      inclusiveOrder.put(root, inclusiveOrder.size());
      number(root);
    }
    name(paths.root(), anchor.roots, 1);
  }

  /** Exclusive metrics are in pre-order. Inclusive ones have all children before any grandchild. */
  private void number(Anchor.Call call) {
    exclusiveOrder.put(call, exclusiveOrder.size());
    for (Anchor.Call child : call.children()) {
      inclusiveOrder.put(child, inclusiveOrder.size());
    }
    for (Anchor.Call child : call.children()) {
      number(child);
    }
  }

  private void name(CallPaths.Node parent, List<Anchor.Call> siblings, int level) {
    depth = Math.max(depth, level);
    Map<String, String> steady = withoutLines(siblings);
    for (Anchor.Call call : siblings) {
      String name = steady.getOrDefault(nameOf(call), nameOf(call));
      name += call.parameters().isEmpty() ? "" : " " + call.parameters();
      calls
          .computeIfAbsent(
              paths.child(parent, name, archive.source()::error), unused -> new ArrayList<>())
          .add(call);
    }
    for (CallPaths.Node child : parent.children()) {
      name(
          child,
          callsOf(child).stream().flatMap(call -> call.children().stream()).toList(),
          level + 1);
    }
  }

  /** Constructs of one kind and file under one caller are numbered from the second on. */
  private Map<String, String> withoutLines(List<Anchor.Call> siblings) {
    Map<String, Integer> counts = new HashMap<>();
    Map<String, String> names = new HashMap<>();
    siblings.stream()
        .map(this::nameOf)
        .distinct()
        .map(WITH_LINE::matcher)
        .filter(Matcher::matches)
        .sorted(Comparator.comparingInt(name -> Integer.parseInt(name.group(2))))
        .forEachOrdered(
            name -> {
              int count = counts.merge(name.group(1), 1, Integer::sum);
              names.put(name.group(), name.group(1) + (count > 1 ? " #" + count : ""));
            });
    return names;
  }

  private String nameOf(Anchor.Call call) {
    String name = anchor.regions.get(call.region());
    if (name == null) {
      throw archive.damaged("anchor.xml: there is no region " + call.region());
    }
    return name;
  }

  private List<Anchor.Call> callsOf(CallPaths.Node path) {
    return calls.getOrDefault(path, List.of());
  }

  int[] positionsOf(CallPaths.Node path, boolean inclusive) {
    IdentityHashMap<Anchor.Call, Integer> order = inclusive ? inclusiveOrder : exclusiveOrder;
    return callsOf(path).stream()
        .mapToInt(call -> Objects.requireNonNull(order.get(call)))
        .toArray();
  }

  int positions() {
    return exclusiveOrder.size();
  }

  int depth() {
    return depth;
  }
}
