package dev.ranksum.profile;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.text.Words;

/** One quantity of one region. */
public record Series(String region, Labels labels, Measure measure) {
  public static final int MOST = 200_000;

  public static CaseFailure tooMany() {
    return new CaseFailure(
        "the profile has more than "
            + Words.count(MOST, "metric")
            + ". Collect fewer regions or labels.");
  }

  public MetricKey key(Reduce reduce) {
    return new MetricKey(region, labels, measure.name(), reduce);
  }

  @Override
  public String toString() {
    return key(measure.reduce()).toString();
  }
}
