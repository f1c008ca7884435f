package dev.ranksum.stats.growth;

import dev.ranksum.stats.Doubles;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A whole power above the pace of a program, which explains some rough counts along one axis far
 * better than any law at that pace does.
 *
 * @param share that the power has of the last count
 * @param law the counts' law with that power, if they leave little doubt of it
 */
public record Steepening(Factor power, double share, Optional<Law> law) {
  /** Noise seldom gives a further power this many times less error. */
  private static final double BETTER = 3;

  private static final double MOST_MISFIT = 0.15;
  private static final double MOST_MISFIT_OF_A_LAW = 0.05;

  /** A form that is up to this many times less likely may be the true one. */
  private static final double RIVAL = 10;

  static Optional<Steepening> of(
      List<Doubles> sizes, Doubles counts, Doubles target, Factor usual) {
    Factor pace = usual.compareTo(Factor.LINEAR) > 0 ? usual : Factor.LINEAR;
    List<Fit> fits =
        Form.OF_ONE_AXIS.subList(0, 2).stream()
            .flatMap(List::stream)
            .filter(form -> form.skipped() == 0 && !form.isStepwise())
            .flatMap(form -> Fit.anyOf(form, sizes, counts, target).stream())
            .sorted(Comparator.comparingDouble(Fit::misfit))
            .toList();
    double error =
        best(fits, fit -> factorsOf(fit).allMatch(factor -> factor.power <= pace.power))
            .map(Fit::misfit)
            .orElse(1.0);
    List<Fit> sums =
        fits.stream()
            .filter(fit -> fit.terms().stream().allMatch(term -> term.coefficient() > 0))
            .toList();
    Optional<Steepening> found = Optional.empty();
    for (Factor power : Factor.values()) {
      if (power.isWhole() && power.power > pace.power && power.power <= 2 * pace.power + 1) {
        Optional<Fit> fit = best(sums, sum -> isBesideTheUsual(sum, power, pace));
        double misfit = Math.max(LawFinder.JITTER, fit.map(Fit::misfit).orElse(1.0));
        if (misfit <= MOST_MISFIT && BETTER * misfit < error) {
          error = misfit;
          found = fit.map(one -> of(one, power, sums, sizes.get(sizes.size() - 1)));
        }
      }
    }
    // Along an edge, the next powers lie too close together for rough counts to tell them apart.
    return found.map(
        one -> pace.power > 1 ? new Steepening(one.power, one.share, Optional.empty()) : one);
  }

  private static Steepening of(Fit fit, Factor power, List<Fit> sums, Doubles largest) {
    double share =
        Term.sum(
                fit.terms().stream().filter(term -> term.factors().contains(power)).toList(),
                largest)
            / Term.sum(fit.terms(), largest);
    double low =
        sums.stream()
            .filter(rival -> oddsAgainst(rival) <= RIVAL * oddsAgainst(fit))
            .mapToDouble(rival -> rival.least(0))
            .min()
            .orElseThrow();
    return new Steepening(
        power,
        share,
        Optional.of(new Law(fit.terms(), List.of(power), fit.value(), low, 0))
            .filter(unused -> share >= Fit.MAJOR_SHARE && fit.misfit() <= MOST_MISFIT_OF_A_LAW));
  }

  private static double oddsAgainst(Fit fit) {
    return fit.form().rarity() * fit.misfit() * fit.misfit();
  }

  private static boolean isBesideTheUsual(Fit fit, Factor power, Factor pace) {
    List<Factor> usual = List.of(Factor.ONE, Factor.LINEAR, Factor.LINEAR_LOG, pace, power);
    return factorsOf(fit).anyMatch(power::equals) && factorsOf(fit).allMatch(usual::contains);
  }

  private static Stream<Factor> factorsOf(Fit fit) {
    return fit.form().terms().stream().flatMap(List::stream);
  }

  private static Optional<Fit> best(List<Fit> fits, Predicate<Fit> wanted) {
    return fits.stream().filter(wanted).findFirst();
  }
}
