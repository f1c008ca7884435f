package dev.ranksum.profile;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Labels;
import dev.ranksum.model.Measure;
import dev.ranksum.model.MetricKey;
import dev.ranksum.model.Reduce;
import dev.ranksum.text.Words;

/** One quantity of one region. */
record Series(String region, Labels labels, Measure measure) {
  static final int MOST = 200_000;

  static CaseFailure tooMany() {
    return new CaseFailure(
        "the profile has more than "
            + Words.count(MOST, "metric")
            + ". Collect fewer regions or labels.");
  }

  MetricKey key(Reduce reduce) {
    return new MetricKey(region, labels, measure.name(), reduce);
  }

  @Override
  public String toString() {
    return key(measure.reduce()).toString();
  }
}
