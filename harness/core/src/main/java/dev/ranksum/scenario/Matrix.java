package dev.ranksum.scenario;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.spec.CaseId;
import dev.ranksum.scenario.template.Variables;
import dev.ranksum.scenario.yaml.Layers;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.text.Words;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The axes of a scenario, and the points that they span. */
final class Matrix {
  static final int MOST_CASES = 100_000;
  private static final int MOST_RANKS = 10_000_000;

  private final Map<String, List<String>> axes = new TreeMap<>();
  private final Map<String, String> constants = new HashMap<>();

  /**
   * One point of the matrix. The axes name its case. The values, which templates may use, are the
   * axes and the numbers that all points share, such as {@code ranks: 4}.
   */
  record Point(Map<String, String> axes, Map<String, String> values) {
    @Nullable Integer number(String key) {
      String value = values.get(key);
      return value == null ? null : Integer.valueOf(value);
    }
  }

  Matrix(Layers layers) {
    layers
        .merged("matrix")
        .forEach(
            (axis, owner) -> {
              Keys.requireIdentifier(owner, axis, "an axis");
              if (Variables.RESERVED.contains(axis)
                  || (Keys.PLACEMENT.contains(axis) && layers.owns(axis))) {
                throw owner.unknownKey(
                    axis,
                    "\""
                        + axis
                        + "\" is already defined outside the matrix. Keep one, or rename the axis.");
              }
              axes.put(axis, values(owner, axis));
            });
    for (String key : Keys.PLACEMENT) {
      Mapping owner = layers.having(key);
      if (!owner.has(key) || axes.containsKey(key)) {
        continue;
      }
      if (key.equals(CaseId.RANKS) || owner.isList(key)) {
        axes.put(key, values(owner, key));
      } else {
        constants.put(key, values(owner, key).get(0));
      }
    }
    if (size() > MOST_CASES) {
      throw layers
          .having("matrix")
          .error(
              "matrix",
              "the matrix has more than "
                  + Words.count(MOST_CASES, "case")
                  + ". Use fewer values.");
    }
  }

  /** The number of points. Above {@link #MOST_CASES} the count is not exact. */
  long size() {
    return axes.values().stream()
        .mapToLong(List::size)
        .reduce(1, (product, size) -> Math.min(product * size, MOST_CASES + 1L));
  }

  List<Point> points() {
    List<Map<String, String>> points = List.of(Map.of());
    for (Map.Entry<String, List<String>> axis : axes.entrySet()) {
      points =
          points.stream()
              .flatMap(
                  point ->
                      axis.getValue().stream()
                          .map(value -> with(point, Map.of(axis.getKey(), value))))
              .toList();
    }
    return points.stream()
        .map(point -> new Point(point, withRanks(with(point, constants))))
        .toList();
  }

  private static Map<String, String> withRanks(Map<String, String> values) {
    String perNode = values.get("ranks_per_node");
    String nodes = values.get("nodes");
    if (values.containsKey(CaseId.RANKS) || (perNode == null && nodes == null)) {
      return values;
    }
    long ranks =
        Long.parseLong(requireNonNullElse(nodes, "1"))
            * Long.parseLong(requireNonNullElse(perNode, "1"));
    return with(values, Map.of(CaseId.RANKS, Long.toString(Math.min(ranks, Integer.MAX_VALUE))));
  }

  private static Map<String, String> with(Map<String, String> point, Map<String, String> more) {
    Map<String, String> all = new HashMap<>(point);
    all.putAll(more);
    return Map.copyOf(all);
  }

  private static List<String> values(Mapping owner, String axis) {
    List<String> values = owner.texts(axis);
    if (Keys.PLACEMENT.contains(axis)) {
      int least = axis.equals("gpus_per_rank") ? 0 : 1;
      values =
          values.stream()
              .map(value -> Integer.toString(owner.integer(axis, value, least, MOST_RANKS)))
              .toList();
    }
    if (values.isEmpty()) {
      throw owner.error(
          axis,
          "\""
              + axis
              + "\" is an empty list, so the scenario would have no case. Give it a value.");
    }
    Set<String> seen = new HashSet<>();
    for (String value : values) {
      if (!seen.add(value)) {
        throw owner.error(
            axis, "\"" + axis + "\" lists " + Words.quoted(value) + " twice. Keep one.");
      }
    }
    return values;
  }
}
