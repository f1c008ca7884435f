package dev.ranksum.verdict;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ranksum.explain.Notes;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Drift;
import dev.ranksum.stats.PairedRanks;
import dev.ranksum.stats.Shift;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.function.DoubleFunction;
import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The expected numbers are SciPy 1.10's. */
class StatisticsTest {
  private static final double[] BEFORE = {
    12.041, 7.444, 10.418, 9.432, 9.547, 9.784, 7.98, 9.768, 9.135, 13.323, 10.226, 9.647
  };
  private static final double[] AFTER = {
    10.578, 9.998, 9.417, 10.414, 11.723, 10.642, 12.437, 10.7, 11.036, 13.319, 11.818, 10.242
  };

  @ParameterizedTest
  @CsvSource({"0,0.0146484375", "0.5,0.0927734375", "-1,0.00146484375"})
  void theChanceOfPairsIsThatOfAnExactPermutationTestOfTheirRanks(double shift, double chance) {
    assertThat(PairedRanks.chance(BEFORE, AFTER, shift)).isCloseTo(chance, within(1e-12));
  }

  @Test
  void theIntervalOfPairsEndsWhereTheTestStartsToReject() {
    Shift shift = PairedRanks.shift(BEFORE, AFTER, 0.01).orElseThrow();
    assertThat(shift.estimate()).isCloseTo(1.08975, within(1e-9));
    assertThat(PairedRanks.chance(BEFORE, AFTER, shift.low())).isLessThanOrEqualTo(0.01);
    assertThat(PairedRanks.chance(BEFORE, AFTER, shift.low() + 0.01)).isGreaterThan(0.01);
  }

  @Test
  void thePartsOfTheStoredRuleAgree() {
    assertThat(Drift.hodgesLehmann(BEFORE, AFTER)).isCloseTo(1.101, within(1e-9));
    assertThat(Drift.spread(List.of(BEFORE), AFTER)).isCloseTo(1.4059001737959664, within(1e-9));
    assertThat(Drift.quantile(18, 0.001)).isCloseTo(3.610484883526848, within(1e-6));
    assertThat(Drift.quantile(3, 1e-7)).isCloseTo(222.5715909471984, within(1e-3));
  }

  @Property(seed = "1")
  void theLooksSpendExactlyTheFalseAlarmRate(
      @ForAll @IntRange(min = 1, max = 50) int min, @ForAll @IntRange(max = 500) int more) {
    Looks looks = new Looks(min, min + more);
    double spent = 0;
    for (int previous = 0; previous < looks.max(); previous = looks.next(previous)) {
      spent += looks.share(previous, looks.next(previous), looks.next(previous) == looks.max());
    }
    assertThat(spent).isCloseTo(1, within(1e-12));
  }

  @Property(seed = "2")
  void theVerdictDoesNotDependOnTheUnitAndTheIntervalHoldsTheChange(
      @ForAll long seed, @ForAll boolean interleaved) {
    Random random = new Random(seed);
    double[][] sides = Noise.heavyTailed().stretch(random, true);
    double[] after = Timings.times(sides[1], 0.7 + 0.6 * random.nextDouble());
    MetricResult seconds = Timings.settle(sides[0], after, interleaved, 1);
    assertThat(
            Timings.settle(
                    Timings.times(sides[0], 1024), Timings.times(after, 1024), interleaved, 1)
                .verdict())
        .isEqualTo(seconds.verdict());
    Values.Interval interval = seconds.interval().orElseThrow();
    assertThat(seconds.change()).isBetween(interval.low(), interval.high());
    assertThat(seconds.verdict() == Verdict.PASSED && seconds.change() > Defaults.TIMED_BAND)
        .isFalse();
  }

  @Property(seed = "3")
  void threeTimesSlowerIsRedWithFewSamplesToo(
      @ForAll long seed,
      @ForAll @IntRange(min = 5, max = 30) int samples,
      @ForAll boolean interleaved) {
    Random random = new Random(seed);
    Supplier<double[]> quiet = () -> random.doubles(samples, 0.97, 1.03).toArray();
    assertThat(Timings.settle(quiet.get(), Timings.times(quiet.get(), 3), interleaved, 100).red())
        .isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "10,1,1,passed",
    "10,1,2,regressed",
    "10,0,0,passed",
    "10,0,1,regressed",
    "10,1,0,regressed",
    "10,2,1,improved",
    "1,1,9,inconclusive",
    "2,1,9,inconclusive"
  })
  void samplesThatAreEqualZeroOrFewGetASoundAnswer(
      int count, double before, double after, String verdict) {
    for (boolean interleaved : List.of(false, true)) {
      assertThat(
              Timings.settle(
                      DoubleStream.generate(() -> before).limit(count).toArray(),
                      DoubleStream.generate(() -> after).limit(count).toArray(),
                      interleaved,
                      1)
                  .verdict())
          .hasToString(verdict);
    }
  }

  @Test
  void anOpenQuestionGetsMoreRepetitionsAndThenSaysWhatWouldHelp() {
    Random random = new Random(1);
    MetricResult result =
        Timings.settle(
            random.doubles(30, 0.5, 1.5).toArray(),
            random.doubles(30, 0.7, 1.7).toArray(),
            false,
            1);
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.samples().size()).isEqualTo(30);
    assertThat(Notes.of(result).orElseThrow())
        .contains("the smallest change that this run could see is", "--against", "--add-samples");
  }

  @Test
  void runsThatWereSeenToDriftWidenTheInterval() {
    double[] run = new Random(4).doubles(20, -0.01, 0.01).toArray();
    DoubleFunction<double[]> shifted = by -> Arrays.stream(run).map(value -> value + by).toArray();
    assertThat(Drift.shift(List.of(run), shifted.apply(0.2), true, 0.01).low()).isPositive();
    assertThat(
            Drift.shift(
                    List.of(run, shifted.apply(0.15), shifted.apply(-0.15)),
                    shifted.apply(0.2),
                    true,
                    0.01)
                .low())
        .isNegative();
  }

  @Test
  void waitingTimeLeavesNoUnchangedProgramUndecidedAndACostlyCollectiveIsRed() {
    List<ProfileNoise> programs = ProfileNoise.recorded();
    assertThat(
            programs.stream()
                .mapToDouble(noise -> noise.interleaved(60, 0).passed())
                .average()
                .orElseThrow())
        .isGreaterThanOrEqualTo(0.9);
    assertThat(programs)
        .allSatisfy(
            noise -> assertThat(noise.interleaved(30, 0.1).red()).isGreaterThanOrEqualTo(0.95));
  }

  @Test
  void theRecordedNoiseRaisesFewAlarmsAndSlowdownsAreCaught() {
    Noise noise = Calibration.recorded();
    Calibration.Rates interleaved =
        Calibration.rates(Calibration.Rule.INTERLEAVED, noise, 100, 1.2);
    Calibration.Rates stored = Calibration.rates(Calibration.Rule.STORED, noise, 1000, 1.5);
    assertThat(interleaved.red()).isLessThanOrEqualTo(0.01);
    assertThat(interleaved.caught().get(0)).isGreaterThanOrEqualTo(0.9);
    assertThat(stored.red()).isLessThanOrEqualTo(0.05);
    assertThat(stored.caught().get(0)).isGreaterThanOrEqualTo(0.7);
  }
}
