package dev.ranksum.model.metric;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How {@code approve --metric} names metrics. */
public final class MetricNames {
  private final Map<String, Set<String>> meanings = new HashMap<>();

  /** For the metrics of one case. */
  public MetricNames(Collection<MetricKey> keys) {
    for (MetricKey key : keys) {
      for (String name : of(key)) {
        meanings.computeIfAbsent(name, unused -> new HashSet<>()).add(inFull(key));
      }
    }
  }

  /** A region alone stands for all its measures, and one without brackets for all its labels. */
  public static List<String> of(MetricKey key) {
    return List.of(key.region() + "/" + key.measure(), key.region(), inFull(key));
  }

  /** The name that selects this metric, in each of its reductions, and no other. */
  public String exactly(MetricKey key) {
    return meanings.getOrDefault(key.selector(), Set.of()).size() > 1
        ? inFull(key)
        : key.selector();
  }

  private static String inFull(MetricKey key) {
    return key.region() + "[" + key.labels() + "]/" + key.measure();
  }
}
