package dev.ranksum.model.baseline;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.stats.Doubles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One line of a baseline.
 *
 * @param gated whether it was gated when it was approved, so that it must not vanish
 * @param value null where a portable file only records that this count varies, and has its values
 *     on each testbed
 * @param inputs for a timing, a hash of the files and commands that it was measured with
 * @param runs a timed metric's samples, run by run
 */
@JsonInclude(JsonInclude.Include.NON_EMPTY)
public record BaselineMetric(
    @JsonUnwrapped MetricKey key,
    @Nullable Double value,
    @JsonUnwrapped Definition definition,
    @JsonProperty(required = true) boolean gated,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) double resolution,
    @Nullable String inputs,
    @Nullable RankSpread ranks,
    List<Doubles> runs) {
  public BaselineMetric(
      MetricKey key,
      @Nullable Double value,
      Definition definition,
      boolean gated,
      double resolution,
      @Nullable String inputs,
      @Nullable RankSpread ranks,
      @Nullable List<Doubles> runs) {
    this.inputs = inputs;
    this.key = key;
    this.value = value;
    this.definition = definition;
    this.gated = gated;
    this.resolution = resolution;
    this.ranks = ranks;
    this.runs = runs == null ? List.of() : List.copyOf(runs);
  }

  /** The samples of all runs. */
  public Doubles samples() {
    return Doubles.of(runs.stream().flatMapToDouble(Doubles::stream));
  }
}
