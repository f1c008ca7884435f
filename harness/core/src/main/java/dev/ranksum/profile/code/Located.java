package dev.ranksum.profile.code;

import dev.ranksum.model.metric.MetricKey;
import java.util.List;
import java.util.Map;

/**
 * One metric of one launch, by place, summed over the ranks.
 *
 * @param calls what was counted beneath each call of one host by another
 * @param sources the text of those of the places' files that are the project's
 */
public record Located(
    MetricKey key,
    Map<Place, Double> costs,
    Map<Call, Double> calls,
    Map<String, SourceFile> sources) {
  public record Call(String caller, String callee) {}

  /** With its name relative to the project's root. */
  public record SourceFile(String name, List<String> lines) {}

  public Located(MetricKey key, Map<Place, Double> costs, Map<Call, Double> calls) {
    this(key, costs, calls, Map.of());
  }
}
