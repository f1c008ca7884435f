package dev.ranksum.verdict;

import static java.util.Objects.requireNonNull;

import dev.ranksum.bisect.measure.Rounds;
import dev.ranksum.bisect.measure.Target;
import dev.ranksum.bisect.search.CommitGraph;
import dev.ranksum.bisect.search.Loss;
import dev.ranksum.bisect.search.Oracle;
import dev.ranksum.bisect.search.Question;
import dev.ranksum.bisect.search.Reading;
import dev.ranksum.bisect.search.Search;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.MetricKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * How often a bisection of 64 commits finds a step in a timing, with the real search and the real
 * rule.
 */
final class BisectCalibration {
  private static final int COMMITS = 64;

  private BisectCalibration() {}

  /**
   * Shares of the trials.
   *
   * @param found the culprit was named as the first bad commit
   * @param range it lay in a range that was named
   * @param wrong a commit or a range was named that does not hold it, also as a further step
   */
  record Rates(double found, double range, double wrong, double pairs) {}

  /** One program, whose every round of launches is another stretch of its noise. */
  private static final class Machine implements Oracle {
    private final Supplier<double[][]> rounds;
    private final IntToDoubleFunction level;
    private int pairs;

    Machine(Supplier<double[][]> rounds, IntToDoubleFunction level) {
      this.rounds = rounds;
      this.level = level;
    }

    @Override
    public Reading ask(Question question) {
      Criteria criteria = Timings.criteria(Rounds.rate(Defaults.FALSE_ALARM_RATE));
      Evidence all =
          new Rounds(MetricKey.TOTAL_TIME, criteria).settle(question, () -> round(question));
      return Target.read(all.verdicts().get(0), "");
    }

    private Evidence round(Question question) {
      double[][] sides = rounds.get();
      double[] before =
          Timings.times(sides[0], level.applyAsDouble(Integer.parseInt(question.from())));
      double[] after =
          Timings.times(sides[1], level.applyAsDouble(Integer.parseInt(question.to())));
      Evidence round = Timings.evidence(before, after, true, (int) Math.round(1 / Rounds.rate(1)));
      pairs += round.sampled().own().repetitions();
      return round;
    }

    @Override
    public boolean isNoisy() {
      return true;
    }

    @Override
    public boolean isStatistical() {
      return true;
    }
  }

  /** With a factor of 1, no commit is guilty. */
  static Rates rates(Noise noise, boolean quiet, double factor, int trials) {
    Map<String, List<String>> parents = new LinkedHashMap<>();
    for (int commit = COMMITS; commit >= 0; commit--) {
      parents.put(
          String.valueOf(commit), commit == 0 ? List.of() : List.of(String.valueOf(commit - 1)));
    }
    Random random = new Random(1);
    double found = 0;
    double range = 0;
    double wrong = 0;
    double pairs = 0;
    for (int trial = 0; trial < trials; trial++) {
      int series = trial % Noise.SERIES;
      int culprit = 1 + random.nextInt(COMMITS);
      Machine machine =
          new Machine(
              () ->
                  Stream.of(Calibration.dealt(noise.stretch(random, quiet), random))
                      .map(side -> side[series])
                      .toArray(double[][]::new),
              commit -> commit >= culprit ? factor : 1);
      List<Loss> steps =
          Search.run(new CommitGraph(parents), machine, "0", String.valueOf(COMMITS)).steps();
      if (steps.stream()
          .anyMatch(step -> factor == 1 || !step.suspects().contains(String.valueOf(culprit)))) {
        wrong++;
      } else if (!steps.isEmpty()) {
        found += steps.get(0).shape() == Loss.Shape.COMMIT ? 1 : 0;
        range += steps.get(0).shape() == Loss.Shape.COMMIT ? 0 : 1;
      }
      pairs += machine.pairs;
    }
    return new Rates(found / trials, range / trials, wrong / trials, pairs / trials);
  }

  static void print(Map<String, Noise> noises, int trials) {
    System.out.println();
    System.out.println(
        "| Noise | Step among 64 commits | Found | In a range | Wrong | Pairs of launches |");
    System.out.println("|---|---|---|---|---|---|");
    Noise recorded = requireNonNull(noises.get("recorded"));
    for (double factor : List.of(1.0, 1.1, 1.2, 1.5)) {
      print("recorded", factor, rates(recorded, true, factor, trials));
    }
    print("recorded, busy runs too", 1.2, rates(recorded, false, 1.2, trials));
    noises.forEach(
        (name, noise) -> {
          if (!name.equals("recorded")) {
            print(name, 1.2, rates(noise, true, 1.2, trials));
          }
        });
  }

  private static void print(String noise, double factor, Rates rates) {
    System.out.printf(
        Locale.ROOT,
        "| %s | %.0f %% | %.1f %% | %.1f %% | %.2f %% | %.0f |%n",
        noise,
        100 * (factor - 1),
        100 * rates.found,
        100 * rates.range,
        100 * rates.wrong,
        rates.pairs);
  }
}
