package dev.ranksum.model.metric;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Field;
import dev.ranksum.stats.Doubles;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A metric with its values: measured now, measured on the base, or read from a baseline.
 *
 * @param resolution the step of the last printed digit; 0 where the value is exact
 * @param fields for a field, that of each repetition whose values are new
 * @param byRank for a result that names ranks or threads, and is reduced by its maximum
 * @param overRanks false for a value that came without any rank, and so was not really reduced
 */
public record Metric(
    MetricKey key,
    Measure measure,
    String source,
    SampleRuns runs,
    double resolution,
    boolean overRanks,
    @Nullable RankSpread ranks,
    Breakdown breakdown,
    List<Field> fields,
    Optional<ByRank> byRank) {
  public Metric(
      MetricKey key,
      Measure measure,
      String source,
      Doubles samples,
      double resolution,
      boolean overRanks,
      @Nullable RankSpread ranks) {
    this(
        key,
        measure,
        source,
        SampleRuns.of(samples),
        resolution,
        overRanks,
        ranks,
        Breakdown.NONE,
        List.of(),
        Optional.empty());
  }

  /** One value a repetition, of all its runs. */
  public Doubles samples() {
    return runs.samples();
  }

  public double value() {
    return runs.value();
  }

  /** Of a field, the repetition whose size is nearest to a value. */
  public Optional<Field> fieldNear(double size) {
    return fields.stream()
        .min(Comparator.comparingDouble(field -> Math.abs(field.summary().sizes().rms() - size)));
  }

  public Optional<Field> field() {
    return fieldNear(value());
  }

  /** A result's value on each rank, where its spread does not tell them all. */
  public Optional<EachRank> each() {
    return byRank.flatMap(all -> all.beyond(ranks));
  }

  /** The same with other samples. */
  public Metric with(Doubles others) {
    return copy(key, measure, source, SampleRuns.of(others));
  }

  public Metric definedAs(Definition other) {
    return other.equals(definition())
        ? this
        : copy(key, measure.definedAs(other), other.source(), runs);
  }

  /** The source of what is worked out from the times of several cases. */
  public static final String SCALING = "scaling";

  /** The source of what is predicted from the counts of several cases. */
  public static final String GROWTH = "growth";

  public static boolean isDerivedSource(String source) {
    return source.equals(SCALING) || source.equals(GROWTH);
  }

  public boolean isDerived() {
    return isDerivedSource(source);
  }

  public Metric explainedBy(Breakdown other) {
    return new Metric(
        key, measure, source, runs, resolution, overRanks, ranks, other, fields, byRank);
  }

  public Metric named(MetricKey other) {
    return copy(other, measure, source, runs);
  }

  private Metric copy(MetricKey key, Measure measure, String source, SampleRuns runs) {
    return new Metric(
        key, measure, source, runs, resolution, overRanks, ranks, breakdown, fields, byRank);
  }

  /** How finely its reduced value is printed. */
  public Digits digits() {
    return Digits.of(value(), resolution);
  }

  /** Its values on each rank. Without ranks, it has one value a launch. */
  public ByRank onEachRank() {
    return byRank.orElseGet(
        () ->
            new ByRank(
                EachRank.lone(value()),
                List.of(EachRank.lone(samples().min()), EachRank.lone(samples().max())),
                digits()));
  }

  public Definition definition() {
    return measure.definition(source);
  }
}
