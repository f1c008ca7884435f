package dev.ranksum.verdict;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.DoubleStream;

/** One metric on up to three sides, written as table cells. An empty cell is a side without it. */
record Sides(Measure measure, boolean complete) {
  static final MetricKey KEY = new MetricKey("main", Labels.NONE, "x", Reduce.MAX);
  static final Criteria CRITERIA = Timings.criteria(0.01);

  /** A {@code call} is a count of a format that lists every call. */
  static Sides of(String kind) {
    return new Sides(
        switch (kind) {
          case "timed" -> Measure.cost("x", "s");
          case "result" -> Measure.result("x", "");
          default -> Measure.count("x", "count");
        },
        kind.equals("call"));
  }

  /** A value may end in {@code @} and the tools that counted it. */
  Measured measured(String cell) {
    Set<String> sources = complete ? Set.of("source") : Set.of();
    if (cell == null) {
      return new Measured(10, List.of(), sources, Map.of());
    }
    String[] parts = cell.split("@", -1);
    Doubles samples =
        Doubles.of(DoubleStream.generate(() -> Double.parseDouble(parts[0])).limit(10));
    return new Measured(
        10,
        List.of(
            new Metric(
                KEY,
                measure.holdingFor(parts.length > 1 ? parts[1] : null),
                "source",
                samples,
                0,
                false,
                null)),
        sources,
        Map.of());
  }

  /** With {@code none} for a baseline that has every metric of its source, and not this one. */
  Baseline stored(String cell, List<Allowance> accepted) {
    List<BaselineMetric> lines =
        cell == null || cell.equals("none")
            ? List.of()
            : List.of(judge(cell, Baseline.NONE).get(0).toBaseline(null));
    Set<String> whole = cell == null ? Set.of() : Set.of("source");
    return measure.portable()
        ? new Baseline(new Baseline.Part(lines, whole, accepted), Baseline.Part.EMPTY)
        : new Baseline(
            new Baseline.Part(List.of(), Set.of(), accepted),
            new Baseline.Part(lines, whole, List.of()));
  }

  List<MetricResult> judge(String now, Baseline stored) {
    return new Evidence(Sampled.of(measured(now)), Approved.of(stored), CRITERIA).verdicts();
  }

  List<MetricResult> judge(
      String now, Baseline stored, String base, Baseline storedAtBase, List<Allowance> lasting) {
    return new Evidence(
            Sampled.of(measured(now)).beside("base", measured(base)),
            Approved.of(stored, storedAtBase, lasting),
            CRITERIA)
        .verdicts();
  }

  /** Such as "regressed against base 20". */
  static String told(List<MetricResult> results) {
    return results.stream()
        .map(
            result ->
                result.verdict()
                    + (result.baseline() == null
                        ? ""
                        : " against "
                            + result.against().orElse("stored")
                            + " "
                            + Math.round(result.baseline())))
        .findFirst()
        .orElse("nothing");
  }
}
