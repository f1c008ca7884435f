package dev.ranksum.verdict;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Timings of nine programs that did not change. */
interface Noise {
  int SERIES = 9;
  int RUN = 30;

  /** For each series, two quiet runs that were made at different times. */
  double[][][] twoRuns(Random random);

  /**
   * For each series, 60 launches one after the other, which may be busy ones unless they must be
   * quiet.
   */
  double[][] stretch(Random random, boolean quiet);

  /**
   * The runs of a CSV file with the columns series, run, started_s, foreign_load, repetition and
   * seconds.
   */
  static Noise recorded(String csv) {
    Map<String, Map<Integer, List<Double>>> bySeries = new TreeMap<>();
    Set<Integer> busy = new HashSet<>();
    csv.lines()
        .skip(1)
        .map(line -> line.split(",", -1))
        .forEach(
            cells -> {
              int run = Integer.parseInt(cells[1]);
              bySeries
                  .computeIfAbsent(cells[0], unused -> new TreeMap<>())
                  .computeIfAbsent(run, unused -> new ArrayList<>())
                  .add(Double.parseDouble(cells[5]));
              if (Double.parseDouble(cells[3]) >= 0.05) {
                busy.add(run);
              }
            });
    List<Integer> all = List.copyOf(bySeries.values().iterator().next().keySet());
    return new Noise() {
      @Override
      public double[][][] twoRuns(Random random) {
        List<Integer> quiet = new ArrayList<>(all);
        quiet.removeAll(busy);
        Collections.shuffle(quiet, random);
        return new double[][][] {launches(quiet.subList(0, 1)), launches(quiet.subList(1, 2))};
      }

      @Override
      public double[][] stretch(Random random, boolean quiet) {
        List<Integer> runs = all.stream().filter(run -> !quiet || !busy.contains(run)).toList();
        int first = random.nextInt(runs.size() - 1);
        return launches(runs.subList(first, first + 2));
      }

      private double[][] launches(List<Integer> runs) {
        return bySeries.values().stream()
            .map(
                series ->
                    runs.stream()
                        .flatMap(run -> series.get(run).stream())
                        .mapToDouble(Double::doubleValue)
                        .toArray())
            .toArray(double[][]::new);
      }
    };
  }

  /** Student's t with 2 degrees of freedom, scaled to 3 %. */
  static Noise heavyTailed() {
    return synthetic(
        random ->
            () -> 0.03 * random.nextGaussian() / Math.sqrt(-Math.log(1 - random.nextDouble())));
  }

  /** Two levels 30 % apart. Each run has its own share of slow launches, from 10 to 40 %. */
  static Noise bimodal() {
    return synthetic(
        random -> {
          double slow = 0.1 + 0.3 * random.nextDouble();
          return () ->
              0.02 * random.nextGaussian() + (random.nextDouble() < slow ? Math.log(1.3) : 0);
        });
  }

  /** Each run starts 4 % off, and its level walks by 1 % a launch, beneath 4 % of noise. */
  static Noise drifting() {
    return synthetic(
        random -> {
          double[] level = {0.04 * random.nextGaussian()};
          return () -> {
            level[0] += 0.01 * random.nextGaussian();
            return level[0] + 0.04 * random.nextGaussian();
          };
        });
  }

  private static Noise synthetic(Function<Random, DoubleSupplier> logarithmsOfARun) {
    return new Noise() {
      @Override
      public double[][][] twoRuns(Random random) {
        return new double[][][] {stretch(random, true), stretch(random, true)};
      }

      @Override
      public double[][] stretch(Random random, boolean quiet) {
        return Stream.generate(
                () ->
                    DoubleStream.generate(logarithmsOfARun.apply(random))
                        .limit(2 * RUN)
                        .map(Math::exp)
                        .toArray())
            .limit(SERIES)
            .toArray(double[][]::new);
      }
    };
  }
}
