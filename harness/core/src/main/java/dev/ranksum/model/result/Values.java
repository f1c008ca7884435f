package dev.ranksum.model.result;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.EachRank;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.stats.Doubles;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A metric's two sides, of which one may be absent. */
public sealed interface Values {
  /** It was measured, and there is nothing to hold it to. */
  record New(Now now) implements Values {}

  /** Its baseline has it, and it was not measured. */
  record Gone(Before before) implements Values {
    /** Of which only the expected value is known. */
    public static Gone of(double value) {
      return new Gone(
          new Before(
              value, Doubles.NONE, null, Breakdown.NONE, Optional.empty(), Optional.empty()));
    }
  }

  /**
   * It was held to something.
   *
   * @param interval the least and the most that the relative change can be; empty if nothing can be
   *     said
   */
  record Compared(Before before, Now now, Optional<Interval> interval) implements Values {}

  /**
   * What this run measured.
   *
   * @param value the median of the samples, or the sample that decided the verdict
   * @param ranks null where the source has none
   * @param each a result's value on each rank, where {@code ranks} does not tell them all
   */
  record Now(
      double value,
      Doubles samples,
      @Nullable RankSpread ranks,
      Breakdown breakdown,
      Optional<Field> field,
      Optional<EachRank> each) {
    /** With the breakdown of another launch of the same code, if there is one. */
    public Now explainedBy(Breakdown other) {
      return other.isEmpty() ? this : new Now(value, samples, ranks, other, field, each);
    }
  }

  /**
   * What a metric was held to.
   *
   * @param samples none unless it is a timing
   * @param ranks null where the source has none
   * @param revision the base that gave the value; empty for a stored baseline
   */
  record Before(
      double value,
      Doubles samples,
      @Nullable RankSpread ranks,
      Breakdown breakdown,
      Optional<String> revision,
      Optional<Field> field) {}

  record Interval(double low, double high) {}

  /** The same, with the fields that its sides stand for. */
  default Values with(Optional<Field> before, Optional<Field> now) {
    Optional<Before> first =
        ifBefore()
            .map(
                one ->
                    new Before(
                        one.value, one.samples, one.ranks, one.breakdown, one.revision, before));
    Optional<Now> second =
        ifNow()
            .map(one -> new Now(one.value, one.samples, one.ranks, one.breakdown, now, one.each));
    if (this instanceof Compared both) {
      return new Compared(first.orElseThrow(), second.orElseThrow(), both.interval);
    }
    return first.isPresent() ? new Gone(first.get()) : new New(second.orElseThrow());
  }

  default Optional<Before> ifBefore() {
    if (this instanceof Compared compared) {
      return Optional.of(compared.before());
    }
    return this instanceof Gone gone ? Optional.of(gone.before()) : Optional.empty();
  }

  default Optional<Now> ifNow() {
    if (this instanceof Compared compared) {
      return Optional.of(compared.now());
    }
    return this instanceof New fresh ? Optional.of(fresh.now()) : Optional.empty();
  }
}
