package dev.ranksum.experiment;

import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.MetricKey;
import java.util.Map;

/** Holds the answers of some launches to those of others of the same revision. */
public interface AnswerCheck {
  /** Those that leave their bands, the most important first, each with a clause that says how. */
  Map<MetricKey, String> moved(Measured usual, Measured other);
}
