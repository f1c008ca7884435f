package dev.ranksum.stored;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import java.util.Map;

/** The fields that name a metric. */
public record KeyJson(String region, Map<String, String> labels, String measure, Reduce reduce) {
  public static KeyJson of(MetricKey key) {
    return new KeyJson(key.region(), key.labels().values(), key.measure(), key.reduce());
  }

  public MetricKey toModel() {
    return new MetricKey(
        region, labels.isEmpty() ? Labels.NONE : new Labels(labels), measure, reduce);
  }
}
