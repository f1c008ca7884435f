package dev.ranksum.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.stats.Doubles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How timings, rates and the regions of a profile are judged. */
class TimingVerdictsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances            | stored                | base                   | now                    | verdict
                              |                       | timed 100~1            | timed 104~1            | passed
                              |                       | timed 100~1            | timed 108~1            | regressed
                              |                       | timed 100~1            | timed 92~1             | improved
                              |                       | rate 100~1             | rate 96~1              | passed
                              |                       | rate 100~1             | rate 92~1              | regressed
                              |                       | rate 100~1             | rate 108~1             | improved
                              |                       | timed 100~40           | timed 101~40           | inconclusive
                              |                       | rate 100~40            | rate 99~40             | inconclusive
                              |                       | timed 100~40           | timed 120~40           | inconclusive
                              | timed 100~1           |                        | timed 101~1            | passed
                              | timed 100~1           |                        | timed 150~1            | regressed
                              | timed 100~40          |                        | timed 101~40           | inconclusive
                              | rate 100~40           |                        | rate 99~40             | inconclusive
                              | rate 100~1            |                        | rate 60~1              | regressed
                              | timed 100~1           |                        | timed 0                | regressed
                              | timed 100~1           |                        | timed -5               | regressed
                              | timed 0               |                        | timed 50~1             | regressed
                              |                       | timed 100~1*5          | timed 115~1*5          | regressed
                              | timed 0 1 0 1 0 1 0 1 |                        | timed 50~1             | regressed
                              | timed 100~1           |                        | timed 900 901          | inconclusive
                              | timed 100~1           |                        | timed 900 901 902      | regressed
                              | timed 100~1           |                        | rate 50~1              | regressed
      # A quarter of the launches are far slower than any before.
                              | timed 100~1*30        |                        | timed 100~1*22 115*8   | inconclusive
                              | timed 100~1*30        |                        | timed 100~1*23 115*7   | passed
                              | timed 100*30          |                        | timed 100*15 115*5     | inconclusive
                              | timed 100*30          |                        | timed 100*22 109*8     | passed
                              | rate 100*30           |                        | rate 100*22 85*8       | inconclusive
                              | rate 100*30           |                        | rate 100*22 115*8      | passed
                              | timed 100*30          |                        | timed 50*22 115*8      | inconclusive
      # Every pair is slower, though the medians are not.
                              |                       | timed 50*7 100*1 102*7 | timed 60*7 101*1 122*7 | regressed
      # The last printed digit.
                              | timed 1.00            |                        | timed 1.01             | passed
      {band: 0.1%}            | timed 1.00            |                        | timed 1.01             | inconclusive
      {band: 0.1%}            | timed 1.00            |                        | timed 1.02             | regressed
      {band: 0.1%}            | timed 1.0000          |                        | timed 1.01             | inconclusive
      {band: 0.1%}            | timed 1.0000          |                        | simulated 1.01         | regressed
      {band: 0%, absolute: 0} | timed 1.00            |                        | timed 1.01             | regressed
      """)
  void aTimingPassesOnlyIfASlowdownIsUnlikely(
      String rules, String stored, String base, String now, String verdicts) throws IOException {
    assertThat(Trial.told(Trial.tolerating(folder, rules).judge(stored, base, now)))
        .isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances | stored       | base         | now          | verdict
                   | timed 100    | timed 104    | timed 104    | passed
                   | timed 100    | timed 107    | timed 107    | inconclusive
                   | timed 100~20 | timed 107~1  | timed 107~1  | passed
                   | timed 100~20 | timed 112~1  | timed 112~1  | inconclusive
                   | timed 100    | timed 199    | timed 199    | inconclusive
                   | timed 100    | timed 200    | timed 200    | regressed
                   | timed 100~90 | timed 210~1  | timed 210~1  | regressed
                   | timed 100    | timed 300*2  | timed 300*2  | inconclusive
                   | timed 100    | timed 300*3  | timed 300*3  | regressed
                   | timed 100    | timed 196    | timed 203    | regressed
                   | timed 100    | timed 50     | timed 50     | passed
                   | timed 100    | timed 130    | timed 170    | regressed
                   | timed 100    | timed 210~40 | timed 240~40 | regressed
                   | timed 100    | timed 180~40 | timed 210~40 | inconclusive
                   | rate 100     | rate 80      | rate 80      | inconclusive
                   | rate 100     | rate 50      | rate 50      | regressed
                   | rate 100     | rate 51      | rate 49      | regressed
                   | rate 100     | rate 200     | rate 200     | passed
                   | time 20      | time 50      | time 50      | regressed
      """)
  void theBaselineCatchesWhatSlowsBothSides(
      String rules, String stored, String base, String now, String verdicts) throws IOException {
    assertThat(Trial.told(Trial.tolerating(folder, rules).judge(stored, base, now)))
        .isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances                   | stored | base                       | now                        | verdicts
                                     |        | time 2                     | time 2.9                   | passed
                                     |        | time 2                     | time 3.2                   | regressed
                                     |        | time 60                    | time 62                    | passed
                                     |        | time 60                    | time 64                    | regressed
      {region: main, band: 5%}       |        | time 2                     | time 2.9                   | regressed
      {region: main, absolute: 0.5s} |        | time 2                     | time 2.9                   | regressed
      {region: "m*", band: 5%}       |        | time 2                     | time 2.9                   | passed
      {region: main, gate: true}     |        | time 2                     | time 2.9                   | passed
      {band: 0.1%}                   |        | time 2                     | time 2.9                   | regressed
                                     |        | loop 2                     | loop 2.9                   | regressed
                                     |        | time 4~60                  | time 5~60                  | passed
                                     |        | time 30~60                 | time 31~60                 | inconclusive
      {band: 50%}                    |        | time 10~99                 | time 17~99                 | inconclusive
      # It passes with the whole run, if that is held to the usual band.
                                     |        | time 30~60; inclusive 99~1 | time 31~60; inclusive 99~1 | passed, passed
                                     |        | time 30~60; loop:z 99~1    | time 31~60; loop:z 99~1    | passed, passed
                                     |        | time 30~60; inclusive 80~1 | time 31~60; inclusive 80~1 | inconclusive, passed
                                     |        | time 30~60; inclusive 80~1 | time 31~60; inclusive 99~1 | inconclusive, regressed
                                     |        | time 30~60; time:z 99~1    | time 31~60; time:z 99~1    | inconclusive, passed
      {region: z, band: 6%}          |        | time 30~60; loop:z 99~1    | time 31~60; loop:z 99~1    | inconclusive, passed
      {region: z, gate: false}       |        | time 30~60; loop:z 99~1    | time 31~60; loop:z 99~1    | inconclusive, (passed)
                                     |        | time 10; inclusive 99      | time 20; inclusive 99      | regressed, passed
      """)
  void aRegionIsJudgedByWhatItCostsARunOf100Seconds(
      String rules, String stored, String base, String now, String verdicts) throws IOException {
    assertThat(Trial.told(Trial.tolerating(folder, rules).judge(stored, base, now)))
        .isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # 200 others at the base | now      | verdict
      exact 1                  | exact 1  | regressed
      memory 1                 | memory 1 | regressed
                               | timed 1  | regressed
      timed 1                  | timed 1  | inconclusive
      """)
  void theFalseAlarmRateIsDividedAmongTheGatedTimingsAlone(
      String before, String now, String verdict) throws IOException {
    List<MetricResult> results =
        Trial.of(folder, null)
            .judge(Approved.NOTHING, "timed 100~9" + others(before), "timed 112~9" + others(now));

    assertThat(Trial.told(results)).startsWith(verdict);
  }

  private static String others(String cell) {
    return cell == null
        ? ""
        : IntStream.range(0, 200)
            .mapToObj(i -> "; " + cell.replace(" ", ":other" + i + " "))
            .collect(Collectors.joining());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # purpose     | stored              | now                   | open
      CONFIRM       | timed 100           | timed 150             | true
      CONFIRM       | timed 100           | timed 101             | false
      CONFIRM       | timed 99~40         | timed 120~9           | true
      OTHER_TESTBED |                     | timed 100             | true
      OTHER_TESTBED |                     | memory 100            | false
      RECOUNT       | instructions!gcc 10 | instructions!clang 10 | true
      RECOUNT       | exact 10            | exact 11 12           | false
      """)
  void whatABaselineLeavesOpenAsksForARerun(
      Rerun.Purpose purpose, String stored, String now, boolean open) throws IOException {
    Trial trial = Trial.of(folder, null);
    Evidence first =
        new Evidence(
            Sampled.of(Cells.measured(now)), Approved.of(trial.approve(stored)), trial.criteria());

    assertThat(purpose.openIn(first)).hasSize(open ? 1 : 0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # now     | gated timings
      timed 1   | true
      exact 1   | false
      memory 1  | false
      exact 1~9 | true
      """)
  void aCaseKnowsWhetherItGatesATiming(String now, boolean gates) throws IOException {
    Criteria criteria = Trial.of(folder, null).criteria();

    assertThat(
            new Evidence(Sampled.of(Cells.measured(now)), Approved.NOTHING, criteria)
                .gatesTimings())
        .isEqualTo(gates);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # base           | now              | launches | verdict
      timed 100~1*30   | timed 101~1*30   | 10       | passed
      timed 100~60*30  | timed 101~60*30  | 30       | inconclusive
      timed 100~9*30   | timed 112~9*30   | 20       | regressed
      time 4~40*30     | time 6~40*30     | 20       | regressed
      memory 100~60*30 | memory 101~60*30 | 10       | (inconclusive)
                       | timed 100~1*30   | 10       | new
                       | timed 100~60*30  | 30       | new
      """)
  void theLaunchesGoOnWhileAGatedTimingIsOpen(
      String base, String now, int launches, String verdict) {
    List<MetricResult> results =
        Timings.settle(
            count -> {
              Sampled own = Sampled.of(first(count, now));
              return base == null ? own : own.beside("base", first(count, base));
            });

    assertThat(Trial.told(results)).isEqualTo(verdict);
    assertThat(results.get(0).samples().size()).isEqualTo(launches);
  }

  private static Measured first(int count, String cell) {
    Metric metric = Cells.metric(cell);
    Measured all = Cells.measured(cell);
    return new Measured(
        count,
        List.of(metric.with(Doubles.of(metric.samples().stream().limit(count)))),
        all.completeSources(),
        all.runTimes());
  }
}
