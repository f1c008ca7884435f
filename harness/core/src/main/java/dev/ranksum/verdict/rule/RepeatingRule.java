package dev.ranksum.verdict.rule;

import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.stream.Stream;

/** What the rules for values that repeat share: every repetition must lie within the band. */
abstract class RepeatingRule implements Rule {
  private final double usualBand;

  RepeatingRule(double usualBand) {
    this.usualBand = usualBand;
  }

  @Override
  public final double usualBand() {
    return usualBand;
  }

  @Override
  public Optional<Reason> caveat(Candidate candidate) {
    return Optional.empty();
  }

  /** The verdict on samples of which one is too far from the baseline. */
  abstract Verdict beyond(Candidate candidate, Leeway leeway, double change);

  /** What to say of repetitions that differ. */
  Stream<Reason> variation(Candidate candidate, boolean passed) {
    Doubles samples = candidate.samples();
    return passed || samples.allEqual()
        ? Stream.empty()
        : Stream.of(new Reason.Varies(samples.min(), samples.max()));
  }

  @Override
  public Ruling judge(Candidate candidate, Reference reference) {
    Doubles samples = candidate.samples();
    double baseline = reference.value();
    Leeway leeway = candidate.leeway(reference);
    OptionalDouble outlier = leeway.outlier(baseline, samples);
    if (outlier.isPresent()) {
      double current = outlier.getAsDouble();
      Optional<Reason> digits = ofDigits(candidate, reference, current);
      // A number that lost digits may look better than it is.
      boolean lostDigits =
          digits.orElse(null) instanceof Reason.OtherDigits other && other.now() > other.before();
      return new Ruling(
          lostDigits ? Verdict.CHANGED : beyond(candidate, leeway, current - baseline),
          current,
          samples.min(),
          samples.max(),
          Stream.concat(variation(candidate, false), digits.stream()).toList());
    }
    Ruling passed =
        new Ruling(
            Verdict.PASSED,
            samples.median(),
            samples.min(),
            samples.max(),
            variation(candidate, true).toList());
    return leeway.band().around(baseline) > 0
            && leeway.bandAlone().outlier(baseline, samples).isPresent()
        ? passed.and(new Reason.LastDigit(leeway.digits().stepAt(baseline)))
        : passed;
  }

  /** What to say of a move that the printed digits seem to explain. */
  private static Optional<Reason> ofDigits(
      Candidate candidate, Reference reference, double current) {
    double before = reference.metric().resolution();
    double now = candidate.metric().resolution();
    double move = Math.abs(current - reference.value());
    if (candidate.definition().kind() != candidate.metric().measure().kind()
        || move > 1.001 * Math.max(before, now)) {
      return Optional.empty();
    }
    return Optional.of(
        before == now ? new Reason.CoarseDigit() : new Reason.OtherDigits(before, now));
  }

  /** Whether the base gives what the stored baseline has. */
  boolean agree(Candidate candidate, Reference stored, Reference base) {
    return candidate.leeway(stored).covers(stored.value(), base.value());
  }

  /**
   * A baseline that lags behind an earlier gain must not hide that the gain is lost. Two values
   * that both lie within its band are neither.
   */
  @Override
  public Optional<Ruling> crossCheck(
      Candidate candidate, Reference stored, Ruling ruling, Reference base) {
    if (ruling.verdict() == Verdict.PASSED
        && (stored.approvedByChange()
            || base.allowance().isPresent()
            || agree(candidate, stored, base))) {
      return Optional.empty();
    }
    Ruling besideBase = judge(candidate, base);
    return Optional.of(
            besideBase.as(besideBase.verdict(), new Reason.WorseThanBase(stored.value())))
        .filter(worse -> worse.verdict().isRed());
  }
}
