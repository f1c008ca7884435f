package dev.ranksum.profile.code;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/**
 * The groups of functions that call each other, found by Tarjan's algorithm. A function that is in
 * no cycle is a group of one.
 */
final class Cycles {
  private final Function<String, Collection<String>> callees;
  private final Map<String, List<String>> groups = new HashMap<>();
  private final List<List<String>> calleesFirst = new ArrayList<>();
  private final List<String> open = new ArrayList<>();
  private final Map<String, Integer> positions = new HashMap<>();

  Cycles(Collection<String> functions, Function<String, Collection<String>> callees) {
    this.callees = callees;
    functions.forEach(this::visit);
  }

  List<String> of(String function) {
    return requireNonNull(groups.get(function));
  }

  List<List<String>> calleesFirst() {
    return calleesFirst;
  }

  /** Returns the lowest position in {@link #open} that the function leads back to. */
  private int visit(String function) {
    if (groups.containsKey(function)) {
      return Integer.MAX_VALUE;
    }
    int position = open.size();
    Integer earlier = positions.putIfAbsent(function, position);
    if (earlier != null) {
      return earlier;
    }
    open.add(function);
    int lowest = position;
    for (String callee : callees.apply(function)) {
      lowest = Math.min(lowest, visit(callee));
    }
    if (lowest == position) {
      List<String> members = open.subList(position, open.size());
      List<String> group = List.copyOf(members);
      members.clear();
      group.forEach(member -> groups.put(member, group));
      calleesFirst.add(group);
    }
    return lowest;
  }
}
