package dev.ranksum.verdict;

import static java.util.stream.Collectors.toMap;

import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Standard;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import java.util.stream.Stream;

/** Settles what a stored baseline leaves open by a run beside the approved revision. */
public final class Confirmation {
  private Confirmation() {}

  public static boolean suggestsSlowdown(MetricResult metric) {
    return metric.gated()
        && metric.kind() == Kind.TIMED
        && (metric.verdict() == Verdict.REGRESSED || metric.verdict() == Verdict.INCONCLUSIVE)
        && metric.isWorseBy(1);
  }

  /** Whether its baseline was counted with other tools, or under another simulator. */
  public static boolean needsRecount(MetricResult metric) {
    return metric.gated()
        && metric.reasons().stream()
            .anyMatch(
                reason ->
                    reason instanceof Reason.OtherToolchain || reason instanceof Reason.OtherBasis);
  }

  /**
   * The verdicts against the stored baseline, with those beside the approved revision in place of
   * the open ones.
   *
   * @param paired those results beside the approved revision that count
   * @param why the reason for each open result, and none for any other
   */
  public static List<MetricResult> settle(
      List<MetricResult> stored,
      Stream<MetricResult> paired,
      Function<MetricResult, Optional<Reason>> why) {
    Map<MetricKey, MetricResult> byKey =
        paired
            .filter(metric -> metric.baseline() != null)
            .collect(toMap(MetricResult::key, metric -> metric));
    return Importance.mostFirst(
        stored.stream()
            .map(
                open ->
                    Optional.ofNullable(byKey.get(open.key()))
                        .flatMap(
                            beside -> why.apply(open).map(reason -> settle(open, beside, reason)))
                        .orElse(open)));
  }

  /** The reason of a suspected slowdown that a run beside a revision settles. */
  public static Optional<Reason> confirmed(MetricResult metric, String revision) {
    Double suggested = metric.change();
    return suggestsSlowdown(metric)
        ? Optional.of(
            new Reason.Confirmed(
                suggested == null ? OptionalDouble.empty() : OptionalDouble.of(suggested),
                revision))
        : Optional.empty();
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
  private static MetricResult settle(MetricResult open, MetricResult paired, Reason why) {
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
    Standard pinned = open.standard();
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
        .overruled(paired.verdict(), why);
  }
}
