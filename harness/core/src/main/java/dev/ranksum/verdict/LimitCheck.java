package dev.ranksum.verdict;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Digits;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Standard;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.Limit;
import dev.ranksum.model.spec.Tolerance;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Glob;
import dev.ranksum.verdict.rule.Leeway;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import org.jspecify.annotations.Nullable;

/**
 * Holds a case's metrics to its {@code expect}. A limit adds to a baseline, and gates also what
 * that does not.
 */
public record LimitCheck(List<Limit> limits, Measured measured, Criteria criteria) {
  private record Held(Limit limit, Limit.Bound bound) {}

  public List<MetricResult> check(List<MetricResult> results) {
    if (limits.isEmpty()) {
      return results;
    }
    Map<MetricKey, Metric> metrics = measured.byKey();
    Set<MetricKey> keys = results.stream().map(MetricResult::key).collect(toSet());
    Set<Limit> idle = new LinkedHashSet<>(limits);
    List<MetricResult> checked = new ArrayList<>();
    for (MetricResult result : results) {
      // A count's largest share on one rank is not the count.
      boolean share =
          result.kind() == Kind.EXACT
              && result.key().reduce() == Reduce.MAX
              && keys.contains(result.key().reducedBy(Reduce.SUM));
      List<Limit> own =
          limits.stream()
              .filter(
                  limit ->
                      !share
                          && limit
                              .selector()
                              .matches(criteria.caseId(), result.key(), result.kind())
                          && suits(limit, metrics.get(result.key())))
              .toList();
      own.forEach(idle::remove);
      checked.add(
          own.isEmpty() || !criteria.gatedKinds().contains(result.kind())
              ? result
              : hold(result, metrics.get(result.key()), own));
    }
    idle.stream()
        .filter(
            limit ->
                !limit.inherited()
                    && limit.selector().matchesCase(criteria.caseId())
                    && (measured.completeSources().isEmpty() || !asksForNoCall(limit)))
        .map(LimitCheck::unmatched)
        .forEach(checked::add);
    return Importance.mostFirst(checked.stream());
  }

  /** A limit for the cells of some fields is not meant for their attributes, unless it says so. */
  private static boolean suits(Limit limit, @Nullable Metric metric) {
    return metric == null
        || !metric.measure().is(Measure.Trait.ATTRIBUTE)
        || limit.namesAttributes();
  }

  private MetricResult hold(MetricResult result, @Nullable Metric metric, List<Limit> limits) {
    if (result.current() == null) {
      return missed(
          result, Verdict.MISSING, new Reason.LimitUnfit(limits.get(0).place(), Optional.empty()));
    }
    String unit = result.definition().unit();
    List<Held> all =
        limits.stream()
            .flatMap(limit -> limit.bounds().stream().map(bound -> new Held(limit, bound)))
            .toList();
    double[] range = rangeOf(result, metric);
    for (Held held : all) {
      if (!held.bound.amount().fits(unit)) {
        return missed(
            result, Verdict.MISSING, new Reason.LimitUnfit(held.limit.place(), Optional.of(unit)));
      }
      OptionalDouble wrong =
          Arrays.stream(range).filter(value -> !admits(held.bound, value)).findFirst();
      if (wrong.isPresent()) {
        Reason miss =
            new Reason.MissesLimit(held.bound, wrong.getAsDouble(), unit, held.limit.place());
        return result.wasBusy() ? doubted(result, miss) : missed(result, redFor(result), miss);
      }
    }
    List<Limit.Bound> bounds = all.stream().map(Held::bound).toList();
    double least = Arrays.stream(range).min().orElseThrow();
    double floor = impliedFloor(bounds);
    if (Double.isFinite(floor) && least <= floor) {
      return missed(result, redFor(result), new Reason.BelowBySign(least, -floor));
    }
    return result
        .also(new Reason.MeetsLimits(bounds, unit))
        .with(result.checked().limits(Checked.Outcome.MET));
  }

  /**
   * A positive {@code below} that stands alone limits the size: a drift of -1e-5 is below 1e-13,
   * and hardly what was meant. Other bounds imply no lower end.
   */
  public static double impliedFloor(List<Limit.Bound> bounds) {
    double limit = bounds.stream().mapToDouble(bound -> bound.amount().value()).min().orElse(0);
    return limit > 0 && bounds.stream().allMatch(bound -> bound.relation() == Limit.Relation.BELOW)
        ? -limit
        : Double.NEGATIVE_INFINITY;
  }

  /**
   * A timing counts by its median. All else counts in every repetition, a result on every rank, and
   * a field in every cell.
   */
  private static double[] rangeOf(MetricResult result, @Nullable Metric metric) {
    if (result.field().isPresent() && metric != null) {
      return metric.fields().stream()
          .map(Field::summary)
          .flatMapToDouble(
              cells ->
                  cells.notFinite() > 0 || cells.finite() == 0
                      ? DoubleStream.of(Double.NaN)
                      : DoubleStream.of(cells.sizes().min(), cells.sizes().max()))
          .toArray();
    }
    Doubles samples = result.samples();
    RankSpread ranks = result.ranks();
    if (result.kind() == Kind.TIMED && !result.definition().varies()) {
      return new double[] {samples.median()};
    }
    if (metric != null && metric.byRank().isPresent()) {
      return metric.byRank().get().extremes().stream()
          .flatMapToDouble(each -> DoubleStream.of(each.values().min(), each.values().max()))
          .toArray();
    }
    return result.kind() == Kind.RESULT && ranks != null && result.key().reduce() == Reduce.MAX
        ? new double[] {Math.min(samples.min(), ranks.lowest().value()), samples.max()}
        : new double[] {samples.min(), samples.max()};
  }

  private static Verdict redFor(MetricResult result) {
    return result.kind() == Kind.RESULT ? Verdict.CHANGED : Verdict.REGRESSED;
  }

  private static boolean admits(Limit.Bound bound, double value) {
    double limit = bound.amount().value();
    return switch (bound.relation()) {
      case BELOW -> value < limit;
      case ABOVE -> value > limit;
      case EQUALS ->
          Double.isFinite(value)
              && new Leeway(bound.band().orElse(new Band(Defaults.RESULT_BAND, 0)), Digits.NONE)
                  .outlier(limit, Doubles.of(value))
                  .isEmpty();
    };
  }

  /**
   * A profile of every call does not list one that is never made. Any other limit on it would hide
   * a misspelt name.
   */
  public static boolean asksForNoCall(Limit limit) {
    Glob measure = limit.selector().measure();
    return measure != null
        && List.of(Role.CALLS, Role.BYTES).contains(Role.byName(measure.text()))
        && limit.bounds().stream().allMatch(bound -> admits(bound, 0) && !admits(bound, 1));
  }

  private static MetricResult unmatched(Limit limit) {
    Function<@Nullable Glob, String> name = glob -> glob == null ? "*" : glob.text();
    Tolerance.Amount amount = limit.bounds().get(0).amount();
    return missed(
        new MetricResult(
            new MetricKey(
                name.apply(limit.selector().region()),
                Labels.NONE,
                name.apply(limit.selector().measure()),
                Reduce.MAX),
            Role.OTHER,
            Counting.EXACT,
            new Standard(
                Measure.result("", amount.unit()).definition("expect"),
                Optional.empty(),
                Standard.Gated.YES,
                new Band(0, 0),
                0),
            Values.Gone.of(amount.value()),
            Verdict.MISSING,
            Checked.NOT,
            List.of()),
        Verdict.MISSING,
        new Reason.LimitUnfit(limit.place(), Optional.empty()));
  }

  private static MetricResult missed(MetricResult result, Verdict verdict, Reason why) {
    return result
        .with(Standard.Gated.YES)
        .overruled(verdict, why)
        .with(result.checked().limits(Checked.Outcome.MISSED));
  }

  private static MetricResult doubted(MetricResult result, Reason why) {
    return result
        .with(Standard.Gated.YES)
        .overruled(result.red() ? result.verdict() : Verdict.INCONCLUSIVE, why);
  }
}
