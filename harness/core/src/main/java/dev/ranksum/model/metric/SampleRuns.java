package dev.ranksum.model.metric;

import dev.ranksum.stats.Doubles;
import java.util.List;

/**
 * A metric's samples, run by run. A measurement has one run, and a stored timing may have several.
 *
 * @param value the one number that stands for them
 */
public record SampleRuns(double value, List<Doubles> each) {
  /** For a baseline's line that only defines its metric. */
  public static final SampleRuns NONE = new SampleRuns(Double.NaN, List.of());

  public static SampleRuns of(Doubles samples) {
    return new SampleRuns(samples.median(), List.of(samples));
  }

  public boolean isEmpty() {
    return each.isEmpty();
  }

  public Doubles samples() {
    return each.size() == 1
        ? each.get(0)
        : Doubles.of(each.stream().flatMapToDouble(Doubles::stream));
  }
}
