package dev.ranksum.stats.growth;

import dev.ranksum.stats.Doubles;
import java.util.List;

/** One summand of a law: a coefficient, times one factor for each axis. */
public record Term(List<Factor> factors, double coefficient) {
  public double at(Doubles size) {
    double value = coefficient;
    for (int axis = 0; axis < factors.size(); axis++) {
      value *= factors.get(axis).at(size.get(axis));
    }
    return value;
  }

  public static double sum(List<Term> terms, Doubles size) {
    return terms.stream().mapToDouble(term -> term.at(size)).sum();
  }
}
