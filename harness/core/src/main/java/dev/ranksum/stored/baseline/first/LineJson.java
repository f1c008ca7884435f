package dev.ranksum.stored.baseline.first;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import com.fasterxml.jackson.databind.util.StdConverter;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stored.DefinitionJson;
import dev.ranksum.stored.KeyJson;
import dev.ranksum.stored.RanksJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One line of {@code metrics}. */
record LineJson(
    @JsonUnwrapped KeyJson key,
    @Nullable Double value,
    @JsonUnwrapped DefinitionJson definition,
    @JsonProperty(required = true) boolean gated,
    double resolution,
    @Nullable String inputs,
    @Nullable RanksJson ranks,
    @Nullable List<Doubles> runs) {
  LineJson {
    runs = runs == null ? null : List.copyOf(runs);
  }

  /** Converts each line as it is read, so that a long file is in memory only once. */
  static final class Reader extends StdConverter<LineJson, BaselineMetric> {
    @Override
    public BaselineMetric convert(LineJson line) {
      return new BaselineMetric(
          line.key.toModel(),
          line.value,
          line.definition.toModel(),
          line.gated,
          line.resolution,
          line.inputs,
          RanksJson.toModel(line.ranks),
          requireNonNullElse(line.runs, List.of()));
    }
  }
}
