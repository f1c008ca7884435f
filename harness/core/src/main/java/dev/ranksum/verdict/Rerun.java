package dev.ranksum.verdict;

import static java.util.stream.Collectors.toMap;
import static java.util.stream.Collectors.toSet;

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
import java.util.Set;

/**
 * Launches beside an approved revision, which settle what a stored baseline leaves open.
 *
 * @param keys the metrics that were approved with that revision's code
 * @param mayPass those of them that it can pass. For the others, only a red verdict counts
 * @param testbed where the revision was approved
 */
public record Rerun(
    Purpose purpose,
    String revision,
    String testbed,
    Evidence evidence,
    Set<MetricKey> keys,
    Set<MetricKey> mayPass) {
  /** What a baseline can leave open. */
  public enum Purpose {
    /** A count whose baseline is from other tools, or from another simulator. */
    RECOUNT,
    /** A timing that looks slower than its baseline, which the machine may have caused. */
    CONFIRM,
    /** A timing that has a baseline on other testbeds only. */
    OTHER_TESTBED;

    public boolean isOpen(MetricResult metric) {
      return metric.gated()
          && metric.against().isEmpty()
          && switch (this) {
            case RECOUNT ->
                metric.has(
                    reason ->
                        reason instanceof Reason.OtherToolchain
                            || reason instanceof Reason.OtherBasis);
            case CONFIRM ->
                metric.kind() == Kind.TIMED
                    && (metric.verdict() == Verdict.REGRESSED
                        || metric.verdict() == Verdict.INCONCLUSIVE)
                    && metric.isWorseBy(1);
            case OTHER_TESTBED -> metric.kind() == Kind.TIMED && metric.verdict() == Verdict.NEW;
          };
    }

    public Set<MetricKey> openIn(Evidence evidence) {
      return evidence.verdicts().stream()
          .filter(this::isOpen)
          .map(MetricResult::key)
          .collect(toSet());
    }
  }

  public Rerun with(Evidence other) {
    return new Rerun(purpose, revision, testbed, other, keys, mayPass);
  }

  /** The verdicts against the baseline, with its own in place of those that it settles. */
  List<MetricResult> settle(List<MetricResult> stored) {
    Map<MetricKey, MetricResult> paired =
        evidence.verdicts().stream()
            .filter(
                metric ->
                    metric.baseline() != null
                        && keys.contains(metric.key())
                        && (mayPass.contains(metric.key()) || metric.verdict().isRed()))
            .collect(toMap(MetricResult::key, metric -> metric));
    return stored.stream()
        .map(
            open ->
                Optional.ofNullable(paired.get(open.key()))
                    .filter(unused -> purpose.isOpen(open))
                    .map(own -> settle(open, own))
                    .orElse(open))
        .toList();
  }

  /** The result counts as one against the stored baseline, so approving it renews that. */
  private MetricResult settle(MetricResult open, MetricResult paired) {
    if (paired.against().isEmpty()) {
      return paired;
    }
    Values.Before base = paired.values().ifBefore().orElseThrow();
    Values.Before before =
        new Values.Before(
            base.value(),
            base.samples(),
            base.ranks(),
            base.breakdown(),
            Optional.empty(),
            Optional.empty());
    Standard pinned = open.standard();
    return paired
        .with(
            new Standard(
                pinned.definition(),
                pinned.approveAs(),
                pinned.gated(),
                paired.band(),
                paired.standard().resolution()))
        .with(
            paired.values() instanceof Values.Compared both
                ? new Values.Compared(
                    before, both.now().explainedBy(open.breakdown()), both.interval())
                : new Values.Gone(before))
        .with(Checked.NOT)
        .overruled(paired.verdict(), reasonFor(open));
  }

  private Reason reasonFor(MetricResult open) {
    Double suggested = open.change();
    return switch (purpose) {
      case RECOUNT -> new Reason.Recounted(revision);
      case CONFIRM ->
          new Reason.Confirmed(
              suggested == null ? OptionalDouble.empty() : OptionalDouble.of(suggested), revision);
      case OTHER_TESTBED -> new Reason.ApprovedElsewhere(testbed, revision);
    };
  }
}
