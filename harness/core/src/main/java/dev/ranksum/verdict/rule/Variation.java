package dev.ranksum.verdict.rule;

import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.ByRank;
import dev.ranksum.model.metric.Digits;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.result.Reason;
import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.Optional;

/** How an answer differs between the repetitions of one case. */
public final class Variation {
  private Variation() {}

  /**
   * It is beyond its band if the repetitions would not pass the baseline that they would give.
   *
   * @return empty if all repetitions are equal
   */
  public static Optional<Reason.Unrepeatable> of(Metric metric, Band band, FieldTest fields) {
    return metric.fields().isEmpty() ? ofNumber(metric, band) : ofField(metric.fields(), fields);
  }

  private static Optional<Reason.Unrepeatable> ofField(List<Field> repetitions, FieldTest test) {
    Difference among = test.worstOf(repetitions.get(0), repetitions).difference();
    return among instanceof Difference.None
        ? Optional.empty()
        : Optional.of(new Reason.Unrepeatable(!among.passes(), Optional.empty(), ""));
  }

  private static Optional<Reason.Unrepeatable> ofNumber(Metric metric, Band band) {
    Doubles samples = metric.samples();
    Optional<Reason.Varies> range = Optional.of(new Reason.Varies(samples.min(), samples.max()));
    if (new Leeway(band, metric.digits()).outlier(samples.median(), samples).isPresent()) {
      return Optional.of(new Reason.Unrepeatable(true, range, ""));
    }
    return metric
        .byRank()
        .flatMap(all -> onRanks(all, new Leeway(band, all.digits()), true))
        .or(
            () ->
                samples.allEqual()
                    ? Optional.empty()
                    : Optional.of(new Reason.Unrepeatable(false, range, "")))
        .or(
            () ->
                metric
                    .byRank()
                    .flatMap(all -> onRanks(all, new Leeway(new Band(0, 0), Digits.NONE), false)));
  }

  private static Optional<Reason.Unrepeatable> onRanks(
      ByRank all, Leeway leeway, boolean beyondBand) {
    return new RankTest(leeway)
        .worstOf(all.typical(), all)
        .map(
            gap ->
                gap instanceof Reason.MovedOnRank moved
                    ? new Reason.Unrepeatable(
                        beyondBand,
                        Optional.of(
                            new Reason.Varies(
                                Math.min(moved.before(), moved.now()),
                                Math.max(moved.before(), moved.now()))),
                        moved.origin())
                    : new Reason.Unrepeatable(beyondBand, Optional.empty(), ""));
  }
}
