package dev.ranksum.chart.code;

import dev.ranksum.chart.draw.Captions;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The flame graph of a profiler's call paths. A frame is marked where its region's verdict moved.
 */
public final class TimeTree {
  private TimeTree() {}

  /** Empty unless a collector of the case gave a call tree of times. */
  public static Optional<FlameGraph> of(CaseResult result) {
    return result.metrics().stream()
        .filter(metric -> metric.breakdown().isEmpty() && !metric.breakdown().frames().isEmpty())
        .findFirst()
        .map(
            holder ->
                draw(holder.breakdown().frames(), gains(result, holder.definition().source())));
  }

  private static Map<String, Double> gains(CaseResult result, String source) {
    Map<String, Double> gains = new HashMap<>();
    for (MetricResult metric : result.metrics()) {
      Double now = metric.current();
      Double before = metric.baseline();
      if (metric.moved()
          && metric.role() == Role.TIME
          && metric.key().labels().isEmpty()
          && metric.definition().source().equals(source)
          && now != null
          && before != null) {
        gains.put(metric.key().region(), now - before);
      }
    }
    return gains;
  }

  private static FlameGraph draw(List<Breakdown.Frame> frames, Map<String, Double> gains) {
    double largest = gains.values().stream().mapToDouble(Math::abs).max().orElse(0);
    List<FlameGraph.Box> boxes =
        FlameGraph.layOut(
            frames,
            largest,
            (frame, caller) -> {
              String region = frame.function();
              double gain = gains.getOrDefault(region, 0.0);
              return new FlameGraph.Caption(
                  region.startsWith(caller + "/") ? region.substring(caller.length() + 1) : region,
                  Captions.quantity(frame.value(), Unit.SECONDS),
                  gain,
                  "its own: " + (gain > 0 ? "+" : "") + Captions.quantity(gain, Unit.SECONDS));
            });
    return new FlameGraph("time", true, largest > 0, boxes, frames.size() - boxes.size());
  }
}
