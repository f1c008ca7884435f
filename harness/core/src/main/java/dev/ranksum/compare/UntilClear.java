package dev.ranksum.compare;

import dev.ranksum.experiment.StoppingRule;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.profile.Series;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Evidence;
import dev.ranksum.verdict.Looks;
import java.io.IOException;
import java.util.List;
import java.util.Set;
import java.util.function.Function;

/** Repeats a case until no gated timing is undecided. The verdicts of its looks are not kept. */
public final class UntilClear implements StoppingRule {
  private final Looks looks;
  private final Function<Measured, List<Metric>> preview;
  private final Approved approved;
  private final Criteria criteria;
  private Criteria lastLook;

  /**
   * The {@code preview} gives stand-ins for the metrics that will be derived from a measurement.
   */
  public UntilClear(
      Looks looks, Function<Measured, List<Metric>> preview, Approved approved, Criteria criteria) {
    this.looks = looks;
    this.preview = preview;
    this.approved = approved;
    this.criteria = criteria;
    lastLook = criteria;
  }

  /** With the share of the false-alarm rate that the last look had, and the load that it found. */
  public Criteria lastLook() {
    return lastLook;
  }

  @Override
  public Set<Kind> kinds() {
    return criteria.gatedKinds();
  }

  @Override
  public boolean gatesTimings(Sampled soFar) {
    return look(soFar, criteria).gatesTimings();
  }

  @Override
  public boolean isUnchanged(Sampled soFar) {
    return look(soFar, criteria).verdicts().stream()
        .filter(
            metric ->
                metric.gated()
                    && metric.current() != null
                    && !metric.key().equals(MetricKey.TEST_PASSED))
        .allMatch(metric -> metric.verdict() == Verdict.PASSED);
  }

  @Override
  public void repeat(Series series) throws IOException {

    int previous = 0;
    boolean open = true;
    while (open) {
      Sampled soFar = series.upTo(looks.next(previous));
      int repetitions = soFar.own().repetitions();
      boolean last = repetitions >= looks.max() || series.isOverBudget();
      lastLook = criteria.atLook(looks.share(previous, repetitions, last), !last, series.busy());
      open = !last && look(soFar, lastLook).verdicts().stream().anyMatch(Looks::wantsMore);
      previous = repetitions;
    }
  }

  private Evidence look(Sampled soFar, Criteria look) {
    Measured own = soFar.own();
    return new Evidence(soFar.with(own.and(own.with(preview.apply(own)))), approved, look);
  }
}
