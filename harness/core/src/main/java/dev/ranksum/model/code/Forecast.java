package dev.ranksum.model.code;

import dev.ranksum.stats.Doubles;
import dev.ranksum.stats.growth.Factor;
import dev.ranksum.stats.growth.LawFinder;
import dev.ranksum.stats.growth.Term;
import java.util.List;
import java.util.Objects;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Stream;

/**
 * How a count grows over the cases of a scenario, and what it comes to at a target.
 *
 * @param sizes those of the cases, each with a number for each axis; the largest is last
 * @param counts one for each size
 * @param terms the sum of the laws of its parts
 * @param low the least that any laws give which fit about as well
 * @param firm the least that the counts could give if they had jittered otherwise
 * @param drivers the functions that cost most at the target, largest first
 * @param suspects the lines that may grow faster than the terms say, each with what it would add
 */
public record Forecast(
    List<String> axes,
    Doubles target,
    List<Doubles> sizes,
    Doubles counts,
    List<Term> terms,
    double low,
    double firm,
    List<Driver> drivers,
    List<Driver> suspects) {
  /**
   * The lines of one function that grow alike.
   *
   * @param site the line that costs most
   * @param law one factor for each axis; none if the lines follow no law
   * @param share of the count at the largest size
   * @param value at the target
   */
  public record Driver(CodeSite site, List<Factor> law, double share, double value) {}

  public Forecast {
    suspects = Objects.requireNonNullElse(suspects, List.of());
    boolean fits =
        !axes.isEmpty()
            && !sizes.isEmpty()
            && target.size() == axes.size()
            && counts.size() == sizes.size()
            && sizes.stream().allMatch(size -> size.size() == axes.size())
            && terms.stream().allMatch(term -> term.factors().size() == axes.size());
    if (!fits) {
      throw new IllegalArgumentException("\"growth\" must have a number for each axis and size");
    }
  }

  public double value() {
    return Term.sum(terms, target);
  }

  /** What the suspects would add at the target. */
  public double suspected() {
    return suspects.stream().mapToDouble(Driver::value).sum();
  }

  public Doubles largest() {
    return sizes.get(sizes.size() - 1);
  }

  /** The same laws at another target, with bounds that keep their proportions. */
  public Forecast at(Doubles other) {
    double scale = Term.sum(terms, other) / Math.max(1, value());
    List<Driver> moved =
        suspects.stream()
            .map(
                one ->
                    new Driver(
                        one.site,
                        one.law,
                        one.share,
                        one.value
                            * new Term(one.law, 1).at(other)
                            / new Term(one.law, 1).at(target)))
            .toList();
    return new Forecast(
        axes, other, sizes, counts, terms, scale * low, scale * firm, List.of(), moved);
  }

  /** With a further term, which brings it to a value at its target. */
  public Forecast reaching(double value, List<Factor> law) {
    Term added = new Term(law, (value - value()) / new Term(law, 1).at(target));
    List<Term> all = Stream.concat(terms.stream(), Stream.of(added)).toList();
    return new Forecast(axes, target, sizes, counts, all, low, firm, drivers, suspects);
  }

  /** Without the lines, which move with the code. */
  Forecast withoutSource() {
    return new Forecast(
        axes,
        target,
        sizes,
        counts,
        terms,
        low,
        firm,
        withoutSource(drivers),
        withoutSource(suspects));
  }

  private static List<Driver> withoutSource(List<Driver> lines) {
    return lines.stream()
        .map(
            one ->
                new Driver(
                    new CodeSite(one.site.function(), "", 0, false), one.law, one.share, one.value))
        .toList();
  }

  /**
   * Whether its counts are those of another, times one number or plus one, but for their jitter.
   */
  public boolean hasShapeOf(Forecast other) {
    return sizes.equals(other.sizes)
        && (differsByOne(other, other.counts::get) || differsByOne(other, size -> 1));
  }

  /** Whether one multiple of a unit fits the difference at every size. */
  private boolean differsByOne(Forecast other, IntToDoubleFunction unit) {
    double least = Double.NEGATIVE_INFINITY;
    double most = Double.POSITIVE_INFINITY;
    for (int size = 0; size < counts.size(); size++) {
      double difference = counts.get(size) - other.counts.get(size);
      double jitter = 1.25 * LawFinder.JITTER * counts.get(size);
      double scale = unit.applyAsDouble(size);
      if (scale > 0) {
        least = Math.max(least, (difference - jitter) / scale);
        most = Math.min(most, (difference + jitter) / scale);
      } else if (difference != 0) {
        return false;
      }
    }
    return least <= most;
  }
}
