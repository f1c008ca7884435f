package dev.ranksum.verdict.rule;

import dev.ranksum.model.result.Verdict;
import org.jspecify.annotations.Nullable;

/**
 * What a rule makes of one metric.
 *
 * @param least the lowest value that the metric can be believed to have; NaN if nothing can be said
 * @param most the highest
 */
public record Ruling(
    Verdict verdict, double current, double least, double most, @Nullable String note) {
  Ruling as(Verdict other, String why) {
    return new Ruling(other, current, least, most, why);
  }

  static Ruling without(Verdict verdict, double current, @Nullable String note) {
    return new Ruling(verdict, current, Double.NaN, Double.NaN, note);
  }
}
