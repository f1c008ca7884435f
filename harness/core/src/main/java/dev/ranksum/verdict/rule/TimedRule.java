package dev.ranksum.verdict.rule;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.sample.Disturbance;
import dev.ranksum.stats.Doubles;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;

/** Judges timings by a {@link TimingTest}, with what was approved and how busy the machine was. */
final class TimedRule implements Rule {
  /** No quiet machine drifts by this factor. */
  private static final double GROSS = 2;

  @Override
  public double usualBand() {
    return Defaults.TIMED_BAND;
  }

  @Override
  public Optional<Reason> caveat(Candidate candidate) {
    return candidate.definition().varies()
        ? Optional.of(new Reason.VaryingCount())
        : disturbance(candidate).map(Reason.TakenWhileBusy::new);
  }

  @Override
  public Ruling judge(Candidate candidate, Reference reference) {
    boolean paired = isPaired(candidate, reference);
    TimingTest test = test(candidate, reference, paired);
    Ruling plain =
        test.judge(reference.value(), reference.metric().runs().each(), candidate.samples());
    Ruling ruling =
        reference
            .allowance()
            .map(Allowance::value)
            .filter(
                unused ->
                    plain.verdict() == Verdict.REGRESSED || plain.verdict() == Verdict.INCONCLUSIVE)
            .map(allowed -> beyondAllowance(plain, test, reference, allowed, candidate.samples()))
            .orElseGet(() -> withCost(plain, candidate, reference));
    return disturbance(candidate).map(busy -> underLoad(ruling, paired, busy)).orElse(ruling);
  }

  /** Interleaving cancels what the two sides share, so the stored baseline must watch over that. */
  @Override
  public Optional<Ruling> crossCheck(
      Candidate candidate, Reference other, Ruling ruling, Reference stored) {
    Better better = candidate.definition().better();
    // What the two sides share is the slowdown of the better one.
    boolean ownIsWorse =
        (ruling.current() - other.value()) * better.worseSign()
            > candidate.band().around(other.value());
    Candidate shared = ownIsWorse ? candidate.with(other.metric().samples()) : candidate;
    Ruling drift =
        test(shared, stored, false)
            .judge(stored.value(), stored.metric().runs().each(), shared.samples());
    double lost = (drift.current() - stored.value()) * better.worseSign();
    boolean proven = drift.verdict() == Verdict.REGRESSED;
    double harmless = Margins.of(candidate, stored.value()).harmless();
    if (drift.verdict() == Verdict.PASSED || lost <= (proven ? harmless : 2 * harmless)) {
      return Optional.empty();
    }
    double factor =
        better == Better.LOWER
            ? drift.current() / stored.value()
            : stored.value() / drift.current();
    Optional<Disturbance> busy = disturbance(candidate);
    // A region's waiting time can double by chance, so that takes proof.
    boolean gross =
        factor >= GROSS * (1 - 1e-9)
            && busy.isEmpty()
            && (proven || candidate.run().isEmpty())
            && shared.samples().size() >= Defaults.FEWEST_SAMPLES;
    Ruling own =
        ownIsWorse
            ? test(candidate, stored, false)
                .judge(stored.value(), stored.metric().runs().each(), candidate.samples())
            : drift;
    Ruling both =
        own.as(gross ? Verdict.REGRESSED : Verdict.INCONCLUSIVE, new Reason.BothSlower(gross));
    return Optional.of(busy.map(load -> both.and(new Reason.TakenWhileBusy(load))).orElse(both));
  }

  /**
   * An efficiency shares the error of the case with the fewest ranks over all its samples, so they
   * are no independent pairs.
   */
  private static boolean isPaired(Candidate candidate, Reference reference) {
    return reference.revision().isPresent()
        && reference.metric().runs().each().get(0).size() == candidate.samples().size()
        && !candidate.metric().isDerived();
  }

  private static TimingTest test(Candidate candidate, Reference reference, boolean paired) {
    return new TimingTest(
        candidate.definition().better(),
        Margins.of(candidate, reference.value()),
        candidate.resolution(reference),
        paired,
        candidate.look().falseAlarmRate(),
        candidate.look().canGoOn());
  }

  /** A region that passed beyond its band must say why. */
  private static Ruling withCost(Ruling ruling, Candidate candidate, Reference reference) {
    double lost = ruling.current() - reference.value();
    return candidate
        .run()
        .filter(
            run ->
                ruling.verdict() == Verdict.PASSED
                    && lost > candidate.band().around(reference.value()))
        .map(run -> ruling.and(new Reason.CostsLittle(lost / run.seconds(), run.held())))
        .orElse(ruling);
  }

  /** Load hits both sides of a pair alike, so it only excuses what was compared over time. */
  private static Ruling underLoad(Ruling ruling, boolean paired, Disturbance busy) {
    return paired || ruling.verdict() == Verdict.PASSED
        ? ruling.and(new Reason.TakenWhileBusy(busy))
        : ruling.as(Verdict.INCONCLUSIVE, new Reason.TooBusyToJudge(busy));
  }

  /** Judges again, as if the base were as slow as was approved. */
  private static Ruling beyondAllowance(
      Ruling plain, TimingTest test, Reference reference, double allowed, Doubles samples) {
    boolean fromZero = reference.value() == 0;
    DoubleUnaryOperator approved = value -> fromZero ? value + allowed : value * allowed;
    Verdict beyond =
        test.judge(
                approved.applyAsDouble(reference.value()),
                reference.metric().runs().each().stream()
                    .map(run -> Doubles.of(run.stream().map(approved)))
                    .toList(),
                samples)
            .verdict();
    return plain.as(
        beyond == Verdict.IMPROVED ? Verdict.PASSED : beyond,
        new Reason.Allowed(
            fromZero ? OptionalDouble.empty() : OptionalDouble.of(allowed - 1),
            beyond == Verdict.REGRESSED));
  }

  /** Samples that are all the same come from no clock, so load cannot have touched them. */
  private static Optional<Disturbance> disturbance(Candidate candidate) {
    return candidate
        .look()
        .busy()
        .filter(
            unused ->
                candidate.metric().measure().suffersFromLoad() && !candidate.samples().allEqual());
  }
}
