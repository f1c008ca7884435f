package dev.ranksum.compare;

import dev.ranksum.derive.Derivations;
import dev.ranksum.derive.MeasuredCase;
import dev.ranksum.experiment.StoppingRule;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.sample.Disturbance;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.Series;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Evidence;
import dev.ranksum.verdict.Looks;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Repeats a case until no gated timing is undecided. The verdicts of its looks are not kept. */
final class UntilClear implements StoppingRule {
  private final Case wanted;
  private final Approved approved;
  private final Criteria criteria;
  private Criteria lastLook;

  UntilClear(Case wanted, Approved approved, Criteria criteria) {
    this.wanted = wanted;
    this.approved = approved;
    this.criteria = criteria;
    lastLook = criteria;
  }

  /** With the share of the false-alarm rate that the last look had, and the load that it found. */
  Criteria lastLook() {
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
  public void repeat(Series series) throws IOException {
    new Looks(wanted.schedule().min(), wanted.schedule().max())
        .settle(
            criteria,
            new Looks.Subject<IOException>() {
              private Sampled soFar = Sampled.of(Measured.NONE);

              @Override
              public int repeatUpTo(int count) throws IOException {
                soFar = series.upTo(count);
                return soFar.own().repetitions();
              }

              @Override
              public Optional<Disturbance> busy() throws IOException {
                return series.busy();
              }

              @Override
              public boolean isOverBudget() {
                return series.isOverBudget();
              }

              @Override
              public List<MetricResult> judge(Criteria look) {
                lastLook = look;
                return look(soFar, look).verdicts();
              }
            });
  }

  private Evidence look(Sampled soFar, Criteria look) {
    Measured own = soFar.own();
    return new Evidence(
        soFar.with(own.and(own.with(Derivations.previewOf(new MeasuredCase(wanted, own))))),
        approved,
        look);
  }
}
