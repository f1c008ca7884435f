package dev.ranksum.model.metric;

import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** How {@code approve --metric} names metrics. */
public final class MetricNames {
  /** The selectors that also name another metric than their own. */
  private final Set<String> ambiguous = new HashSet<>();

  /** For the metrics of one case. */
  public MetricNames(Collection<MetricKey> keys) {
    Map<String, MetricKey> owners = new HashMap<>();
    keys.forEach(key -> owners.put(key.selector(), key));
    for (MetricKey key : keys) {
      for (String name : of(key)) {
        MetricKey owner = owners.get(name);
        if (owner != null && !inFull(owner).equals(inFull(key))) {
          ambiguous.add(name);
        }
      }
    }
  }

  /** A region alone stands for all its measures, and one without brackets for all its labels. */
  public static List<String> of(MetricKey key) {
    return List.of(key.region() + "/" + key.measure(), key.region(), inFull(key));
  }

  /** The name that selects this metric, in each of its reductions, and no other. */
  public String exactly(MetricKey key) {
    return ambiguous.contains(key.selector()) ? inFull(key) : key.selector();
  }

  private static String inFull(MetricKey key) {
    return key.region() + "[" + key.labels() + "]/" + key.measure();
  }
}
