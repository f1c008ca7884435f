package dev.ranksum.verdict;

import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.sample.Sampled;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * All the launches of one case.
 *
 * @param obstacles why no rerun could settle a metric, for those that may be open
 */
public record CaseEvidence(Evidence first, List<Rerun> reruns, Map<MetricKey, Reason> obstacles) {
  public static CaseEvidence of(Evidence first) {
    return new CaseEvidence(first, List.of(), Map.of());
  }

  public CaseEvidence and(Rerun rerun) {
    return new CaseEvidence(
        first, Stream.concat(reruns.stream(), Stream.of(rerun)).toList(), obstacles);
  }

  public CaseEvidence and(Map<MetricKey, Reason> more) {
    Map<MetricKey, Reason> all = new HashMap<>(obstacles);
    all.putAll(more);
    return new CaseEvidence(first, reruns, all);
  }

  public Optional<Rerun> confirmation() {
    return reruns.stream().filter(rerun -> rerun.purpose() == Rerun.Purpose.CONFIRM).findFirst();
  }

  /** The launches whose timings are shown. */
  public Sampled shown() {
    return confirmation().map(Rerun::evidence).orElse(first).sampled();
  }

  /** Each metric against the reference that counts for it. */
  Stream<MetricResult> verdicts() {
    List<MetricResult> verdicts = first.verdicts();
    for (Rerun rerun : reruns) {
      verdicts = rerun.settle(verdicts);
    }
    return verdicts.stream()
        .map(
            metric -> {
              Reason obstacle = obstacles.get(metric.key());
              return obstacle != null
                      && (Rerun.Purpose.CONFIRM.isOpen(metric)
                          || Rerun.Purpose.RECOUNT.isOpen(metric))
                  ? metric.overruled(metric.verdict(), obstacle)
                  : metric;
            });
  }
}
