package dev.ranksum.verdict;

import dev.ranksum.model.result.MetricResult;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import org.apache.commons.math3.stat.inference.MannWhitneyUTest;

/**
 * How often each rule cries wolf, and how often it catches a slowdown. The nine series are one
 * suite. Arguments: the number of trials, and a file of timings in place of the recorded ones.
 */
public final class Calibration {
  private Calibration() {}

  record Outcome(boolean red, int launches) {}

  record Rates(double red, double launches, Doubles caught) {}

  enum Rule {
    INTERLEAVED("Ranksum, interleaved"),
    INTERLEAVED_BUSY("Ranksum, interleaved, busy runs too"),
    STORED("Ranksum, stored baseline"),
    REFRAME("ReFrame's band"),
    BENCHSTAT("benchstat's test"),
    ASV("asv's test");

    final String title;

    Rule(String title) {
      this.title = title;
    }

    boolean interleaves() {
      return this == INTERLEAVED || this == INTERLEAVED_BUSY;
    }

    Outcome judge(double[] before, double[] after) {
      if (interleaves() || this == STORED) {
        MetricResult result = Timings.settle(before, after, interleaves(), Noise.SERIES);
        return new Outcome(result.red(), result.samples().size());
      }
      double[] old = Arrays.copyOf(before, 10);
      double[] fresh = Arrays.copyOf(after, this == REFRAME ? 1 : 10);
      double ratio = Doubles.of(fresh).median() / Doubles.of(old).median();
      double p = new MannWhitneyUTest().mannWhitneyUTest(old, fresh);
      return new Outcome(
          this == REFRAME
              ? ratio > 1.05
              : this == BENCHSTAT ? p <= 0.05 && ratio > 1 : p < 0.002 && ratio > 1.1,
          fresh.length);
    }
  }

  static Rates rates(Rule rule, Noise noise, int trials, double... slowdowns) {
    Random random = new Random(1);
    double red = 0;
    double launches = 0;
    double[] caught = new double[slowdowns.length];
    for (int trial = 0; trial < trials; trial++) {
      double[][][] sides =
          rule.interleaves()
              ? dealt(noise.stretch(random, rule == Rule.INTERLEAVED), random)
              : noise.twoRuns(random);
      boolean alarm = false;
      for (int series = 0; series < Noise.SERIES; series++) {
        Outcome unchanged = rule.judge(sides[0][series], sides[1][series]);
        alarm |= unchanged.red();
        launches += unchanged.launches();
        for (int i = 0; i < slowdowns.length; i++) {
          caught[i] +=
              rule.judge(sides[0][series], Timings.times(sides[1][series], slowdowns[i])).red()
                  ? 1
                  : 0;
        }
      }
      red += alarm ? 1 : 0;
    }
    return new Rates(
        red / trials,
        launches / trials / Noise.SERIES,
        Doubles.of(Timings.times(caught, 1.0 / trials / Noise.SERIES)));
  }

  /** Deals each two consecutive launches to the two sides, in random order. */
  static double[][][] dealt(double[][] stretch, Random random) {
    double[][][] sides = new double[2][Noise.SERIES][Noise.RUN];
    for (int series = 0; series < Noise.SERIES; series++) {
      for (int pair = 0; pair < Noise.RUN; pair++) {
        int first = random.nextInt(2);
        sides[first][series][pair] = stretch[series][2 * pair];
        sides[1 - first][series][pair] = stretch[series][2 * pair + 1];
      }
    }
    return sides;
  }

  static Noise recorded() {
    return Noise.recorded(Resource.text(Calibration.class, "timings.csv"));
  }

  private static void printProfiles(int trials) {
    System.out.println();
    System.out.println(
        "| Program | Launches a side | Unchanged runs passed | Red | Red when MPI_Allreduce costs the run 10 % more |");
    System.out.println("|---|---|---|---|---|");
    for (ProfileNoise noise : ProfileNoise.recorded()) {
      ProfileNoise.Rates unchanged = noise.interleaved(trials, 0);
      System.out.printf(
          Locale.ROOT,
          "| %s | %.0f | %.1f %% | %.1f %% | %.1f %% |%n",
          noise.program(),
          unchanged.launches(),
          100 * unchanged.passed(),
          100 * unchanged.red(),
          100 * noise.interleaved(trials, 0.1).red());
    }
  }

  public static void main(String[] arguments) throws IOException {
    int trials = arguments.length > 0 ? Integer.parseInt(arguments[0]) : 2000;
    Map<String, Noise> noises = new LinkedHashMap<>();
    noises.put(
        "recorded",
        arguments.length > 1
            ? Noise.recorded(Files.readString(Path.of(arguments[1])))
            : recorded());
    noises.put("heavy-tailed", Noise.heavyTailed());
    noises.put("bimodal", Noise.bimodal());
    noises.put("drifting", Noise.drifting());
    System.out.println(
        "| Noise | Rule | Launches a side | Unchanged suites red | +10 % | +20 % | +50 % | 3 times |");
    System.out.println("|---|---|---|---|---|---|---|---|");
    noises.forEach(
        (name, noise) -> {
          for (Rule rule : Rule.values()) {
            if (rule == Rule.INTERLEAVED_BUSY && !name.equals("recorded")) {
              continue;
            }
            Rates rates = rates(rule, noise, trials, 1.1, 1.2, 1.5, 3);
            System.out.printf(
                Locale.ROOT,
                "| %s | %s | %.0f | %.1f %% |",
                name,
                rule.title,
                rates.launches(),
                100 * rates.red());
            rates.caught().stream()
                .forEach(share -> System.out.printf(Locale.ROOT, " %.1f %% |", 100 * share));
            System.out.println();
          }
        });
    printProfiles(trials);
    // One bisection makes about ten comparisons.
    BisectCalibration.print(noises, Math.max(1, trials / 4));
  }
}
