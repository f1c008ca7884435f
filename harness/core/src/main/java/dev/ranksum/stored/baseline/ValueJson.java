package dev.ranksum.stored.baseline;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.FileShare;
import dev.ranksum.model.code.Forecast;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.EachRank;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stored.Pool;
import dev.ranksum.stored.RoutineJson;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * What was measured of a metric.
 *
 * @param reduce left out where it is usual: for an exact metric the sum, which with ranks also
 *     stands for their maximum; else the maximum
 * @param bins left out where all ranks have the same share of the value
 */
@JsonInclude(JsonInclude.Include.NON_NULL)
record ValueJson(
    @Nullable Double value,
    @Nullable Integer ranks,
    @Nullable Reduce reduce,
    @Nullable Integer width,
    @Nullable Doubles bins,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<RankSpread.RankValue> outliers,
    @Nullable EachRank each,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Doubles> runs,
    @Nullable String inputs,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<RoutineJson> functions,
    @JsonInclude(JsonInclude.Include.NON_DEFAULT) double floor,
    @Nullable Doubles course,
    @JsonInclude(JsonInclude.Include.NON_EMPTY) List<FileShare> files,
    @Nullable Forecast growth,
    @Nullable CriticalPath path) {
  ValueJson {
    if (ranks == null && (bins != null || width != null || !outliers.isEmpty())) {
      throw new IllegalArgumentException("\"ranks\" is missing");
    }
  }

  /** With {@code withHighest} if it also stands for the line that {@link #highestOf} gives. */
  static ValueJson of(BaselineMetric line, boolean withHighest) {
    RankSpread ranks = line.ranks();
    Reduce reduce = line.key().reduce();
    boolean usual =
        reduce == usualReduce(line.definition()) && (withHighest || highestOf(line).isEmpty());
    Breakdown breakdown = line.breakdown();
    return new ValueJson(
        line.value(),
        ranks == null ? null : ranks.count(),
        usual ? null : reduce,
        ranks == null || ranks.width() == 1 ? null : ranks.width(),
        ranks == null
                || (line.value() != null
                    && ranks.bins().equals(even(line.value(), ranks.count(), reduce)))
            ? null
            : ranks.bins(),
        ranks == null ? List.of() : ranks.outliers(),
        line.each().orElse(null),
        line.runs(),
        line.inputs(),
        breakdown.routines().stream()
            .map(routine -> RoutineJson.of(routine, requireNonNullElse(line.value(), Double.NaN)))
            .toList(),
        breakdown.floor(),
        breakdown.course().isEmpty()
            ? null
            : Doubles.of(breakdown.course().stream().mapToDouble(Double::doubleValue)),
        breakdown.files(),
        breakdown.growth(),
        breakdown.path());
  }

  /** The maximum over the ranks that follows from a count's sum. */
  static Optional<BaselineMetric> highestOf(BaselineMetric sum) {
    RankSpread ranks = sum.ranks();
    return ranks == null
            || sum.definition().kind() != Kind.EXACT
            || sum.key().reduce() != Reduce.SUM
        ? Optional.empty()
        : Optional.of(
            new BaselineMetric(
                sum.key().reducedBy(Reduce.MAX),
                ranks.highest().value(),
                sum.definition(),
                sum.gated(),
                sum.resolution(),
                null,
                ranks,
                List.of(),
                Breakdown.NONE,
                Optional.empty(),
                sum.approval(),
                sum.ran(),
                Optional.empty()));
  }

  BaselineMetric toModel(MetricKey key, Definition definition, PinnedJson pinned, Pool pool) {
    Reduce actual = requireNonNullElse(reduce, usualReduce(definition));
    double whole = requireNonNullElse(value, Double.NaN);
    if (!runs.isEmpty() && definition.kind() != Kind.TIMED) {
      throw new IllegalArgumentException("only a timing has \"runs\"");
    }
    RankSpread spread =
        ranks == null
            ? null
            : new RankSpread(
                ranks,
                requireNonNullElse(width, 1),
                bins != null ? bins : even(whole, ranks, actual),
                outliers);
    return new BaselineMetric(
            key.reducedBy(actual),
            value,
            definition,
            requireNonNullElse(pinned.gated(), true),
            requireNonNullElse(pinned.resolution(), 0.0),
            inputs == null ? null : pool.share(inputs),
            spread,
            runs)
        .detailed(
            Breakdown.of(
                    functions.stream().map(routine -> routine.toModel(whole)).toList(),
                    functions.isEmpty() ? 0 : floor,
                    List.of())
                .with(List.of(), course == null ? List.of() : course.stream().boxed().toList())
                .inFiles(files)
                .growing(growth)
                .along(path),
            Optional.empty(),
            Optional.ofNullable(each));
  }

  private static Reduce usualReduce(Definition definition) {
    return definition.kind() == Kind.EXACT ? Reduce.SUM : Reduce.MAX;
  }

  private static Doubles even(double value, int ranks, Reduce reduce) {
    return Doubles.of(reduce == Reduce.SUM ? value / ranks : value);
  }
}
