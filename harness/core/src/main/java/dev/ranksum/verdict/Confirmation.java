package dev.ranksum.verdict;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Standard;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Predicate;

/** Settles what a stored baseline suggests by an interleaved run beside the approved revision. */
public final class Confirmation {
  private Confirmation() {}

  public static boolean suggestsSlowdown(MetricResult metric) {
    return metric.gated()
        && metric.kind() == Kind.TIMED
        && (metric.verdict() == Verdict.REGRESSED || metric.verdict() == Verdict.INCONCLUSIVE)
        && metric.isWorseBy(1);
  }

  /**
   * The verdicts against the stored baseline, with those of the interleaved run in place of the
   * suspected ones.
   *
   * @param settles which results of the interleaved run count
   */
  public static List<MetricResult> settle(
      List<MetricResult> stored,
      List<MetricResult> interleaved,
      Predicate<MetricResult> settles,
      String revision) {
    Map<MetricKey, MetricResult> paired = new HashMap<>();
    interleaved.stream()
        .filter(metric -> metric.baseline() != null && settles.test(metric))
        .forEach(metric -> paired.put(metric.key(), metric));
    return Importance.mostFirst(
        stored.stream()
            .map(
                metric ->
                    suggestsSlowdown(metric) && paired.containsKey(metric.key())
                        ? settle(metric, requireNonNull(paired.get(metric.key())), revision)
                        : metric));
  }

  /** Has each suspected slowdown name what differs from its baseline, if anything does. */
  public static List<MetricResult> naming(
      List<Provenance.Difference> differences, List<MetricResult> metrics) {
    return metrics.stream()
        .map(
            metric ->
                !differences.isEmpty() && suggestsSlowdown(metric)
                    ? metric.overruled(metric.verdict(), new Reason.NotWhatWasApproved(differences))
                    : metric)
        .toList();
  }

  /** The result counts as one against the stored baseline, so approving it renews that. */
  private static MetricResult settle(MetricResult suspected, MetricResult paired, String revision) {
    if (paired.against().isEmpty()) {
      return paired;
    }
    Values.Before theirs = paired.values().ifBefore().orElseThrow();
    Values.Before before =
        new Values.Before(
            theirs.value(), theirs.samples(), theirs.ranks(), theirs.breakdown(), Optional.empty());
    Values values =
        paired.values() instanceof Values.Compared both
            ? new Values.Compared(before, both.now(), both.interval())
            : new Values.Gone(before);
    Standard pinned = suspected.standard();
    Double suggested = suspected.change();
    return new MetricResult(
            paired.key(),
            paired.role(),
            new Standard(
                pinned.definition(),
                pinned.approveAs(),
                pinned.gated(),
                paired.band(),
                paired.standard().resolution()),
            values,
            paired.verdict(),
            Checked.NOT,
            paired.reasons())
        .overruled(
            paired.verdict(),
            new Reason.Confirmed(
                suggested == null ? OptionalDouble.empty() : OptionalDouble.of(suggested),
                revision));
  }
}
