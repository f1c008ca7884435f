package dev.ranksum.verdict.rule;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Digits;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stats.Drift;
import dev.ranksum.stats.PairedRanks;
import dev.ranksum.stats.Shift;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;

/**
 * Judges a timed metric by an interval of its change. It has moved if the change is beyond the band
 * and the interval excludes zero. It has passed if nothing suggests a slowdown.
 *
 * @param paired whether each sample was launched beside the baseline's sample at the same position
 * @param probability the chance of a false alarm that this test may take
 * @param canGoOn whether more repetitions may follow
 */
record TimingTest(
    Better better,
    Margins margins,
    double resolution,
    boolean paired,
    double probability,
    boolean canGoOn) {
  /**
   * A slowdown that hits only some launches hardly moves a median. It is suspected from this share
   * of them.
   */
  private static final double INTERMITTENT_SHARE = 0.25;

  Ruling judge(double baseline, List<Doubles> runs, Doubles samples) {
    double current = samples.median();
    double allowed = margins.allowed();
    double harmless = margins.harmless();
    double worse = (current - baseline) * better.worseSign();
    boolean intermittent = isIntermittent(runs, samples, harmless);
    if (new Leeway(new Band(0, resolution), Digits.NONE).covers(baseline, current)
        && !intermittent) {
      return worse <= 2 * harmless * (1 + 1e-9)
          ? new Ruling(Verdict.PASSED, current, current, current)
          : Ruling.unsized(Verdict.INCONCLUSIVE, current, new Reason.OneStep());
    }
    if (Math.min(runs.stream().mapToInt(Doubles::size).sum(), samples.size())
        < Defaults.FEWEST_SAMPLES) {
      return Ruling.unsized(Verdict.INCONCLUSIVE, current, new Reason.TooFewRepetitions());
    }
    boolean ratios = samples.min() > 0 && runs.stream().allMatch(run -> run.min() > 0);
    Shift shift =
        shift(
            runs.stream().map(run -> scaled(run, ratios)).toList(),
            scaled(samples, ratios),
            ratios);
    DoubleUnaryOperator value = amount -> ratios ? baseline * Math.exp(amount) : baseline + amount;
    double estimated = (value.applyAsDouble(shift.estimate()) - baseline) * better.worseSign();
    // The medians of two sides that each have two levels can hide what every pair shows.
    if (paired && estimated > allowed && worse <= allowed) {
      worse = estimated;
      current = value.applyAsDouble(shift.estimate());
    }
    double least = Math.min(current, value.applyAsDouble(shift.low()));
    double most = Math.max(current, value.applyAsDouble(shift.high()));
    boolean lower = better == Better.LOWER;
    if (Math.abs(worse) > allowed
        && (least > baseline || most < baseline)
        && (worse > 0 || !intermittent)) {
      return new Ruling(worse > 0 ? Verdict.REGRESSED : Verdict.IMPROVED, current, least, most);
    }
    double likelyWorst =
        (value.applyAsDouble(lower ? shift.likelyHigh() : shift.likelyLow()) - baseline)
            * better.worseSign();
    double likelyLeast =
        (value.applyAsDouble(lower ? shift.likelyLow() : shift.likelyHigh()) - baseline)
            * better.worseSign();
    // A small region that does look slower gets the launches that can prove it.
    boolean worthProving = canGoOn && likelyLeast > allowed;
    if (Math.max(worse, estimated) <= harmless
        && likelyWorst <= 2 * harmless
        && !intermittent
        && !worthProving) {
      return new Ruling(Verdict.PASSED, current, least, most);
    }
    double visible =
        Math.max(
            allowed,
            Math.abs(
                value.applyAsDouble(shift.estimate() - (lower ? shift.low() : shift.high()))
                    - baseline));
    Reason.Suspicion suspicion =
        intermittent
            ? Reason.Suspicion.SOME_SLOW_LAUNCHES
            : worse > allowed ? Reason.Suspicion.SLOWDOWN : Reason.Suspicion.NOTHING;
    return new Ruling(
        Verdict.INCONCLUSIVE,
        current,
        least,
        most,
        List.of(new Reason.Noisy(suspicion, visible, baseline, evidence(runs))));
  }

  /**
   * Where the pairs are too few for any exact verdict, and no more will come, they are judged as
   * two runs, which still shows a gross change.
   */
  private Shift shift(List<double[]> runs, double[] after, boolean ratios) {
    Optional<Shift> ofPairs =
        paired ? PairedRanks.shift(runs.get(0), after, probability) : Optional.empty();
    return ofPairs.orElseGet(
        () -> {
          Shift shift = Drift.shift(runs, after, ratios, probability);
          double margin = 3 * (shift.high() - shift.estimate());
          // While more pairs can come, only a change far beyond doubt ends the wait.
          return paired && canGoOn
              ? new Shift(
                  shift.estimate(),
                  shift.estimate() - margin,
                  shift.estimate() + margin,
                  shift.likelyLow(),
                  shift.likelyHigh())
              : shift;
        });
  }

  private boolean isIntermittent(List<Doubles> runs, Doubles samples, double allowed) {
    double worstBefore =
        runs.stream()
            .mapToDouble(run -> better == Better.LOWER ? run.max() : -run.min())
            .max()
            .orElseThrow();
    long beyond =
        samples.stream()
            .filter(
                sample ->
                    sample * better.worseSign()
                        > worstBefore + Math.max(2 * allowed, 1.000001 * resolution))
            .count();
    return beyond >= Math.max(Defaults.FEWEST_SAMPLES, INTERMITTENT_SHARE * samples.size());
  }

  private Reason.Evidence evidence(List<Doubles> runs) {
    if (paired) {
      return Reason.Evidence.PAIRS;
    }
    return runs.size() < Defaults.FEWEST_SAMPLES
        ? Reason.Evidence.TOO_FEW_RUNS_TO_KNOW_THE_DRIFT
        : Reason.Evidence.SEVERAL_RUNS;
  }

  private static double[] scaled(Doubles values, boolean ratios) {
    double[] scaled = values.toArray();
    for (int i = 0; ratios && i < scaled.length; i++) {
      scaled[i] = Math.log(scaled[i]);
    }
    return scaled;
  }
}
