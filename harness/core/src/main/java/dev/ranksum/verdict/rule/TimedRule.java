package dev.ranksum.verdict.rule;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.metric.Disturbance;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.DoubleUnaryOperator;

/** Judges timings by a {@link TimingTest}, with what was approved and how busy the machine was. */
final class TimedRule implements Rule {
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
    List<Doubles> runs = reference.line().runs();
    // An efficiency shares the error of the case with the fewest ranks over all its samples, so
    // they are no independent pairs.
    boolean paired =
        reference.revision().isPresent()
            && runs.get(0).size() == candidate.samples().size()
            && !candidate.metric().isDerived();
    TimingTest test =
        new TimingTest(
            candidate.definition().better(),
            candidate.band(),
            candidate.resolution(reference),
            paired,
            candidate.look().falseAlarmRate(),
            candidate.look().canGoOn());
    Ruling plain = test.judge(reference.value(), runs, candidate.samples());
    Ruling ruling =
        reference
            .allowance()
            .map(Allowance::value)
            .filter(
                unused ->
                    plain.verdict() == Verdict.REGRESSED || plain.verdict() == Verdict.INCONCLUSIVE)
            .map(allowed -> beyondAllowance(plain, test, reference, allowed, candidate.samples()))
            .orElse(plain);
    return disturbance(candidate)
        .filter(unused -> ruling.verdict() != Verdict.PASSED)
        .map(busy -> ruling.as(Verdict.INCONCLUSIVE, new Reason.TooBusyToJudge(busy)))
        .orElse(ruling);
  }

  /** Judges again, as if the other side were as slow as was approved. */
  private static Ruling beyondAllowance(
      Ruling plain, TimingTest test, Reference reference, double allowed, Doubles samples) {
    boolean fromZero = reference.value() == 0;
    DoubleUnaryOperator approved = value -> fromZero ? value + allowed : value * allowed;
    Verdict beyond =
        test.judge(
                approved.applyAsDouble(reference.value()),
                reference.line().runs().stream()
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
    return candidate.look().busy().filter(unused -> !candidate.samples().allEqual());
  }
}
