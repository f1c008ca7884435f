package dev.ranksum.instrument.chain;

import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.Observation;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.model.spec.Settings;
import java.util.List;
import java.util.Optional;

/**
 * One wrapper of one instrument, in a case.
 *
 * @param settings the keys of the instrument's collector
 * @param built the folder of the instrument's build
 */
public record Link(Instrument instrument, Settings settings, Wrapper wrapper, String built) {
  /** That of the collector which reads what it writes. */
  public String format() {
    return instrument.name();
  }

  public boolean is(Wrapper.Use use) {
    return wrapper.use() == use;
  }

  /** With the gated metrics of the whole case. */
  public boolean followsUp(List<Observation> metrics) {
    return metrics.stream()
        .filter(metric -> metric.definition().source().equals(format()))
        .anyMatch(wrapper.followsUp());
  }

  public Optional<String> adviceOnTimeout() {
    return instrument.adviceOnTimeout(settings);
  }
}
