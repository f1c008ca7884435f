package dev.ranksum.stored.baseline.first;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.stats.Doubles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of {@code metrics}. */
record LineJson(
    @JsonUnwrapped MetricKey key,
    @Nullable Double value,
    @JsonUnwrapped Definition definition,
    @JsonProperty(required = true) boolean gated,
    double resolution,
    @Nullable String inputs,
    @Nullable RankSpread ranks,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Doubles> runs) {
  /** Converts each line as it is read, so that a long file is in memory only once. */
  static final class Reader extends StdConverter<LineJson, BaselineMetric> {
    @Override
    public BaselineMetric convert(LineJson line) {
      return new BaselineMetric(
          line.key,
          line.value,
          line.definition,
          line.gated,
          line.resolution,
          line.inputs,
          line.ranks,
          line.runs);
    }
  }
}
