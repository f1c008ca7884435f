package dev.ranksum.verdict;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Resource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The probe's times of one unchanged program, launch after launch: the whole run, the time outside
 * MPI, and each MPI function that is gated.
 */
record ProfileNoise(String program, Map<String, double[]> seconds) {
  private static final String WHOLE = "application";
  private static final String COLLECTIVE = "MPI_Allreduce";

  /** The shares of trials that ended so, and the mean launches a side. */
  record Rates(double passed, double red, double launches) {}

  static List<ProfileNoise> recorded() {
    Map<String, Map<String, double[]>> programs = new TreeMap<>();
    Resource.text(ProfileNoise.class, "profiles.csv")
        .lines()
        .skip(1)
        .map(line -> line.split(",", -1))
        .forEach(
            cells ->
                programs
                    .computeIfAbsent(cells[0], unused -> new TreeMap<>())
                    .put(
                        cells[1],
                        Stream.of(cells[2].split(" ", -1))
                            .mapToDouble(micros -> Double.parseDouble(micros) / 1e6)
                            .toArray()));
    return programs.entrySet().stream()
        .map(one -> new ProfileNoise(one.getKey(), one.getValue()))
        .toList();
  }

  /**
   * Deals consecutive launches to two sides, and has the real rule judge them.
   *
   * @param cost the share of the run time that one side loses in its collective
   */
  Rates interleaved(int trials, double cost) {
    Random random = new Random(1);
    double passed = 0;
    double red = 0;
    double launches = 0;
    for (int trial = 0; trial < trials; trial++) {
      int start = random.nextInt(seconds.get(WHOLE).length - 2 * Noise.RUN + 1);
      int[] own = IntStream.range(0, Noise.RUN).map(pair -> 2 * pair + random.nextInt(2)).toArray();
      int[] before = Arrays.stream(own).map(launch -> start + (launch ^ 1)).toArray();
      int[] after = Arrays.stream(own).map(launch -> start + launch).toArray();
      List<MetricResult> metrics =
          Timings.settle(
              count ->
                  Sampled.of(measured(after, count, cost))
                      .beside("base", measured(before, count, 0)));
      Verdict verdict = Verdicts.ofCase(metrics);
      passed += verdict == Verdict.PASSED ? 1 : 0;
      red += verdict.isRed() ? 1 : 0;
      launches += metrics.get(0).samples().size();
    }
    return new Rates(passed / trials, red / trials, launches / trials);
  }

  private Measured measured(int[] launches, int count, double cost) {
    double lost = cost * Doubles.of(seconds.get(WHOLE)).median();
    List<Metric> metrics = new ArrayList<>();
    double runTime = 0;
    for (String region : seconds.keySet()) {
      boolean whole = region.equals(WHOLE);
      Measure measure = whole ? Measure.TIME_INCLUSIVE : Measure.TIME;
      double added = whole || region.equals(COLLECTIVE) ? lost : 0;
      Doubles samples =
          Doubles.of(
              Arrays.stream(launches, 0, count)
                  .mapToDouble(launch -> seconds.get(region)[launch] + added));
      runTime = whole ? samples.median() : runTime;
      metrics.add(
          new Metric(
              new MetricKey(region, Labels.NONE, measure.name(), Reduce.MAX),
              measure,
              "probe",
              samples,
              0,
              false,
              null));
    }
    return new Measured(count, metrics, Set.of("probe"), Map.of("probe", runTime));
  }
}
