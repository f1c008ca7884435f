package dev.ranksum.verdict.rule;

import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import java.util.List;
import java.util.stream.Stream;

/**
 * What a rule makes of one metric.
 *
 * @param least the lowest value that the metric can be believed to have; NaN if nothing can be said
 * @param most the highest
 */
public record Ruling(
    Verdict verdict, double current, double least, double most, List<Reason> reasons) {
  Ruling(Verdict verdict, double current, double least, double most) {
    this(verdict, current, least, most, List.of());
  }

  Ruling as(Verdict other, Reason why) {
    return new Ruling(other, current, least, most, List.of(why));
  }

  Ruling and(Reason also) {
    return new Ruling(
        verdict, current, least, most, Stream.concat(reasons.stream(), Stream.of(also)).toList());
  }

  /** Where nothing can be said of the size of the change. */
  static Ruling unsized(Verdict verdict, double current, Reason why) {
    return new Ruling(verdict, current, Double.NaN, Double.NaN, List.of(why));
  }
}
