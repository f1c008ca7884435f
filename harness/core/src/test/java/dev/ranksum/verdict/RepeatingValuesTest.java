package dev.ranksum.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.stats.Doubles;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How counts, results and fields are held to their references. */
class RepeatingValuesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances               | stored               | now                  | verdict
                                 | exact 10             | exact 9              | improved
                                 | exact 10             | exact 10 10 11       | regressed
                                 | exact 10             | exact 10 10 9        | regressed
                                 | exact 10             | exact 5 5 6          | regressed
                                 | exact 10000000000000 | exact 10000000000001 | regressed
                                 | gain 10              | gain 9               | regressed
                                 | gain 10              | gain 11              | improved
                                 | exact 10             | exact 0              | improved
                                 | exact 10             | exact -1             | regressed
                                 | simulated 10         | simulated 0          | regressed
                                 | simulated 10         | simulated 5          | improved
                                 | simulated 1.00       | simulated 1.01       | regressed
                                 | simulated 1.2345     | simulated 1.23       | changed
                                 | simulated 1.23       | simulated 1.2255     | improved
                                 | simulated 1.2345     | simulated 1.11       | improved
      {kind: exact, band: 10%}   | exact 100            | exact 110            | passed
      {kind: exact, band: 10%}   | exact 100            | exact 111            | regressed
      {kind: exact, band: 10%}   | exact 100            | exact 95 111 100     | regressed
      {kind: exact, band: 10%}   | exact 100            | exact 105 89 100     | regressed
      {kind: exact, absolute: 2} | exact 100            | exact 102            | passed
      {kind: exact, absolute: 2} | exact 100            | exact 103            | regressed
      # One that varied when it was approved is a timing.
                                 | exact 100~1          | exact 102~1          | passed
                                 | exact 100~1          | exact 200~1          | regressed
      """)
  void everyRepetitionOfACountLiesWithinItsBand(
      String rules, String stored, String now, String verdicts) throws IOException {
    assertThat(Trial.told(Trial.tolerating(folder, rules).judge(stored, now))).isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # stored                 | now         | verdict
      exact 10                 | gain 11     | regressed
      exact 10                 | gain 9      | regressed
      exact 10                 | gain 10     | passed
      exact 10                 | result 9    | improved
      result 10                | exact 9     | changed
      result 100               | timed 101   | changed
      simulated 100            | timed 101   | regressed
      exact 10                 | bytes 10    | changed
      exact 10                 | unitless 10 | passed
      unitless 10              | exact 10    | passed
      exact 5/5/5              | exact 5/5   | missing
      exact 5/5                | exact 5     | missing
      exact 5/5                | exact 5/5   | passed
      calls 5/5/5              | calls 5/5   | passed
      result 1; result:other 2 | result 1    | passed, missing
      result 1; calls 2        | calls 2     | passed, missing
      """)
  void whatABaselineRecordsAppliesUntilAnotherIsApproved(String stored, String now, String verdicts)
      throws IOException {
    assertThat(Trial.told(Trial.of(folder, null).judge(stored, now))).isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # approved first | approved next | now           | verdict
      timed 100        | result 100    | result 101    | changed
      timed 100        | simulated 100 | simulated 101 | regressed
      exact 10         | gain 10       | gain 9        | regressed
      exact 10         | gain 10       | gain 11       | improved
      # A count that varied is exact again once it has moved and repeats.
      exact 100~1      | exact 50      | exact 51      | regressed
      exact 100~1      | exact 200     | exact 201     | regressed
      exact 100~1      | exact 100     | exact 101     | passed
      exact 100        | exact 100~1   | exact 102~1   | passed
      """)
  void anApprovalRecordsWhatTheMetricIsNow(String first, String next, String now, String verdict)
      throws IOException {
    Trial trial = Trial.of(folder, null);
    Metric approved = trial.judge(first, next).get(0).toBaseline(null).asMetric();

    assertThat(
            Trial.told(trial.judge(Approved.of(Measured.NONE.with(List.of(approved))), null, now)))
        .isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances now          | stored   | now      | lost its gate
                                | result 7 | result 7 | false
                                | result 7 | shown 7  | true
                                | shown 7  | shown 7  | false
      {measure: x, gate: false} | result 7 | result 7 | true
                                | time 1   | time 0.5 | false
      """)
  void aGateThatWasApprovedIsNotLostInSilence(String rules, String stored, String now, boolean lost)
      throws IOException {
    Approved approved = Approved.of(Trial.of(folder, null).approve(stored));

    assertThat(Trial.tolerating(folder, rules).judge(approved, null, now).get(0).lostItsGate())
        .isEqualTo(lost);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances               | stored                    | now                       | verdict
                                 | result 1.00               | result 1.01               | changed
                                 | result 1.01               | result 1.00               | changed
                                 | result 1.2345             | result 1.23               | changed
                                 | result 1.23               | result 1.2345             | changed
                                 | result 0                  | result 1e-300             | changed
                                 | result 1.000000000000000  | result 1.000000000000900  | passed
                                 | result 1.000000000000000  | result 1.000000000001100  | changed
                                 | result 10000000000000     | result 10000000000001     | changed
      # One step of the last digit takes 11 digits to pass.
                                 | result 5.000000000        | result 5.000000001        | changed
                                 | result 5.0000000000       | result 5.0000000001       | passed
                                 | result 5.0000000000       | result 5.0000000002       | changed
                                 | result 1.0000000001       | result 1.0000000002       | changed
      {measure: x, band: 0%}     | result 5.0000000000       | result 5.0000000001       | changed
      {measure: x, band: 0.1%}   | result 1.00               | result 1.01               | passed
      {measure: x, band: 0.1%}   | result 1.00               | result 1.02               | changed
      {measure: x, band: 0.1%}   | result 1.00               | result 1.0050             | changed
      {measure: x, band: 0%}     | result 1.0000000000000000 | result 1.0000000000000002 | changed
      {measure: x, band: 0.009%} | result 1.00               | result 1.01               | changed
      {measure: x, band: 10%}    | result -10                | result -11                | passed
      {measure: x, band: 10%}    | result -10                | result -8.9               | changed
      """)
  void aResultMovesInNeitherDirection(String rules, String stored, String now, String verdicts)
      throws IOException {
    assertThat(Trial.told(Trial.tolerating(folder, rules).judge(stored, now))).isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # stored     | now                      | verdict
      result 1/2/9 | result 1/2/9             | passed
      result 1/2/9 | result 1/3/9             | changed
      result 1/2/9 | result 2/1/9             | changed
      result 1/2/9 | result 1/2/9 1/3/9 1/2/9 | changed
      result 9/9/9 | result 9/9/9 9/9         | changed
      result 9/9   | result 9/9/9             | passed
      result 9/9   | result 9/9/1             | changed
      result 1/9   | result 9/9/9             | changed
      result 1+2/9 | result 1+2/9             | passed
      result 1+2/9 | result 0+2/9             | changed
      result 2+2/9 | result 2+2+2/9           | passed
      result 2+2/9 | result 2+1+2/9           | changed
      result 9+9/2 | result 9+9+9/1           | changed
      result 9/1+2 | result 9/2               | changed
      """)
  void aResultIsHeldOnEveryRankAndThread(String stored, String now, String verdicts)
      throws IOException {
    assertThat(Trial.told(Trial.of(folder, null).judge(stored, now))).isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances            | stored                 | now                    | verdict
                              | instructions 1000      | instructions 1010*1    | passed
                              | instructions 1000      | instructions 1011 1011 | regressed
                              | instructions 1000      | instructions 980 980   | improved
                              | cycles 1000            | cycles 1020*1          | passed
                              | cycles 1000            | cycles 1021 1021       | regressed
                              | instructions 1000      | instructions 1020 1025 | regressed
                              | instructions 1000      | instructions 1020 1026 | inconclusive
                              | instructions 1000      | instructions 995 1005  | passed
                              | instructions 1000      | instructions 1200 1210 | regressed
                              | instructions 1000      | instructions 1200 1230 | inconclusive
                              | instructions 1000      | instructions 2100 3000 | regressed
                              | instructions 1000      | instructions 1900 3000 | inconclusive
                              | instructions 1000 1002 | instructions 1030 1030 | regressed
      {kind: exact, band: 0%} | instructions 1000      | instructions 1001 1004 | regressed
      """)
  void countedWorkHasABandAndMustRepeat(String rules, String stored, String now, String verdicts)
      throws IOException {
    assertThat(Trial.told(Trial.tolerating(folder, rules).judge(stored, now))).isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances              | stored               | now                                   | verdict
                                | field 7              | field 7                               | passed
                                | field 7              | field 7.001                           | changed
                                | field 7              | field 7 7 8                           | changed
                                | field 7              | field 7.000000000001                  | passed
                                | field 7              | field 7.000000000001 8                | changed
                                | mask 10000000000000  | mask 10000000000001                   | changed
                                | field 404            | field 7                               | missing
                                | field 7              | field -7                              | changed
                                | number 7             | field 7                               | changed
                                | field 7              | field 7; attribute:main@u 7           | passed, passed
                                | field 7              | field 7; attribute:main@u 8           | passed, changed
                                | field:a 7; field:b 8 | field:a 7; field:b 8; attribute:b@u 7 | passed, passed, changed
      {region: main, band: 10%} | mask 100             | mask 109                              | passed
      {region: main, band: 10%} | field 100            | field 111                             | changed
      {band: 10%}               | field 100            | field 101                             | changed
      """)
  void everyRepetitionOfAFieldPasses(String rules, String stored, String now, String verdicts)
      throws IOException {
    assertThat(Trial.told(Trial.tolerating(folder, rules).judge(stored, now))).isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances              | stored                | base                  | now                          | verdict
                                | field 7               | field 7               | field 7                      | passed
                                | field 7               | field 8               | field 7                      | changed
                                | field 7               | field 8               | field 8                      | changed
                                | field 404             | field 7               | field 7                      | passed
                                | field 404             | field 7               | field 8                      | changed
                                |                       | field 7               | field 8                      | changed
                                | result 1/9            | result 2/9            | result 1/9                   | changed
                                | result 1+2/9          | result 0+2/9          | result 1+2/9                 | changed
                                | result 1/9            | result 1/9            | result 1/9                   | passed
                                | exact 10              | exact 20              | exact 10                     | passed
                                |                       | calls 5               | none                         | improved
                                | result 100            | timed 100             | timed 101                    | changed
                                |                       | instructions!gcc 1000 | instructions!clang 1020 1020 | regressed
                                |                       | simulated!one 10      | simulated!other 10           | inconclusive
                                | instructions!gcc 1000 |                       | instructions!clang 1000      | inconclusive
                                |                       | timer 1               | none                         | missing
                                |                       | timer 0.5             | none                         | (missing)
                                |                       | instructions 1000     | instructions 1020 1020       | regressed
      # Two values that both lie within the band are no gain and no loss.
      {measure: x, band: 10%}   | result 100            | result 92             | result 108                   | passed
      {measure: x, band: 10%}   | result 100/900        | result 92/900         | result 108/900               | passed
      {region: main, band: 10%} | field 100             | field 92              | field 108                    | passed
      {region: main, band: 10%} | field 100             | field 89              | field 95                     | passed
      """)
  void whatIsWorseThanTheBaseIsRed(
      String rules, String stored, String base, String now, String verdicts) throws IOException {
    assertThat(Trial.told(Trial.tolerating(folder, rules).judge(stored, base, now)))
        .isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances              | stored     | now                                        | verdict
                                |            | result 7 7 7                               | new
                                |            | result 7 7 8                               | changed
                                |            | result 7.0000000000000 7.0000000000001     | new
                                |            | result 1/9 2/9                             | changed
                                |            | result 1+2/9 0+2/9                         | changed
                                |            | result 1.0000000000000/9 1.0000000000001/9 | new
                                |            | field 7 8                                  | changed
                                |            | field 7 7.000000000001                     | new
                                |            | field NaN                                  | changed
                                | field NaN  | field NaN                                  | changed
                                |            | field 0                                    | new
                                |            | gaps NaN                                   | new
                                |            | exact 7 7 8                                | new
      {measure: x, band: 20%}   |            | result 7 7 8                               | new
      {band: 20%}               |            | result 7 7 8                               | changed
      {measure: x, gate: false} |            | result 7 7 8                               | (new)
      {measure: x, band: 10%}   | result 100 | result 91 91 109                           | passed
      """)
  void anAnswerThatNoBaselineCouldHoldIsRed(
      String rules, String stored, String now, String verdicts) throws IOException {
    assertThat(Trial.told(Trial.tolerating(folder, rules).judge(stored, now))).isEqualTo(verdicts);
  }

  /** The largest of four ranks is 9, on rank 3, and the means of two ranks each are 1.5 and 6. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # means now | ranks now       | verdict
      1.5 6       | 1/2/3/9         | passed
      2 6         | 2/2/3/9         | changed
      1.5 6       | 1/2/9/3         | changed
      1.5 6       | 1/2/3/9 0/3/3/9 | changed
      """)
  void anOldBaselineOfManyRanksStillHoldsTheirMeansAndExtremes(
      String means, String ranks, String verdict) throws IOException {
    Trial trial = Trial.of(folder, null);
    Metric now = binned(Cells.metric("result " + ranks), means, true);
    Metric stored = binned(Cells.metric("result 1/2/3/9"), "1.5 6", false);
    Approved approved = Approved.of(Measured.NONE.with(List.of(stored)));

    List<MetricResult> results =
        trial.judge(approved, Sampled.of(Measured.NONE.with(List.of(now))), List.of()).metrics();

    assertThat(Trial.told(results)).isEqualTo(verdict);
    assertThat(results)
        .allMatch(result -> result.red() || result.standard().approveAs().isPresent());
  }

  @Test
  void anApprovalIsProposedForAnAttributeThatTheBaselineDoesNotList() throws IOException {
    assertThat(Trial.of(folder, null).judge("field 7", "field 7; attribute:main@u 7"))
        .filteredOn(result -> result.standard().approveAs().isPresent())
        .extracting(result -> result.key().region())
        .containsExactly("main@u");
  }

  private static Metric binned(Metric metric, String means, boolean withEachRank) {
    Doubles bins = Doubles.of(Stream.of(means.split(" ")).mapToDouble(Double::parseDouble));
    return new Metric(
        metric.key(),
        metric.measure(),
        metric.source(),
        metric.runs(),
        0,
        true,
        new RankSpread(
            4, 2, bins, List.of(new RankSpread.RankValue(0, 1), new RankSpread.RankValue(3, 9))),
        Breakdown.NONE,
        List.of(),
        metric.byRank().filter(unused -> withEachRank));
  }
}
