package dev.ranksum.experiment;

import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.result.MetricResult;
import java.util.List;
import java.util.Set;

/**
 * What a series of launches gave.
 *
 * @param measured the case's own side
 * @param notes what the readers warn of
 * @param leftOut what the readers recognised and do not read
 * @param disturbed the positions of the samples that other work disturbed
 */
public record Measurement(
    List<MetricResult> metrics,
    Measured measured,
    Set<String> notes,
    List<String> leftOut,
    List<Integer> disturbed) {
  public Measurement judgedAs(List<MetricResult> others) {
    return new Measurement(others, measured, notes, leftOut, disturbed);
  }
}
