package dev.ranksum.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.metric.Kind;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which tolerance applies to a metric, and what is gated. */
class TolerancesTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances                           | stored     | now        | verdict
      {band: 50%}                            | timed 100  | timed 140  | passed
      {band: 50%}                            | exact 100  | exact 101  | regressed
      {band: 50%}                            | result 100 | result 101 | changed
      {absolute: 50}                         | result 100 | result 101 | changed
      {gate: false}                          | timed 100  | timed 200  | (regressed)
      {gate: false}                          | exact 100  | exact 101  | regressed
      {gate: false}                          | result 100 | result 101 | changed
      {region: main, band: 50%}              | exact 100  | exact 101  | regressed
      {region: main, band: 50%}              | result 100 | result 101 | passed
      {measure: "*", band: 50%}              | exact 100  | exact 101  | regressed
      {measure: "*", band: 50%}              | result 100 | result 101 | changed
      {case: s, band: 50%}                   | result 100 | result 101 | changed
      {measure: x, band: 50%}                | exact 100  | exact 101  | passed
      {kind: result, band: 50%}              | result 100 | result 101 | passed
      {measure: y, band: 50%}                | result 100 | result 101 | changed
      {case: t, band: 50%}                   | timed 100  | timed 140  | regressed
      {absolute: 50s}                        | timed 100  | timed 140  | passed
      {kind: exact, absolute: 50s}           | exact 100  | exact 101  | regressed
      {kind: exact, absolute: 50s, band: 5%} | exact 100  | exact 104  | passed
      {kind: exact, absolute: 50s, band: 5%} | exact 100  | exact 106  | regressed
      {measure: rss, absolute: 50s}          | memory 100 | memory 200 | (regressed)
      {absolute: 50s, gate: true}            | memory 100 | memory 140 | regressed
      """)
  void aRuleLoosensOnlyWhatItNames(String rules, String stored, String now, String verdicts)
      throws IOException {
    assertThat(Trial.told(Trial.tolerating(folder, rules).judge(stored, now))).isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances                               | stored     | now        | verdict
      {band: 1%}, {band: 50%}                    | timed 100  | timed 103  | regressed
      {band: 50%}, {band: 1%}                    | timed 100  | timed 103  | passed
      {gate: true}, {gate: false}                | timed 100  | timed 200  | regressed
      {gate: true}, {band: 1%}                   | timed 100  | timed 103  | regressed
      # A rule that does not name a result still tightens it.
      {band: 1%}, {measure: x, band: 50%}        | result 100 | result 102 | changed
      {band: 90%}, {measure: x, band: 50%}       | result 100 | result 160 | changed
      {absolute: 1}, {measure: x, absolute: 50}  | result 100 | result 102 | changed
      {absolute: 90}, {measure: x, absolute: 50} | result 100 | result 160 | changed
      {gate: true}, {measure: x, gate: false}    | result 100 | result 101 | changed
      """)
  void forEachSettingTheFirstRuleWins(String rules, String stored, String now, String verdicts)
      throws IOException {
    assertThat(Trial.told(Trial.tolerating(folder, rules).judge(stored, now))).isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances                          | stored                    | now            | verdict
                                            | time 0.5                  | time 0.9       | (passed)
                                            | time 0.5                  | time 1         | passed
                                            | time 1                    | time 0.5       | passed
                                            | time 0.5                  | time 20        | regressed
                                            | inclusive 20              | inclusive 49   | (regressed)
                                            | inclusive 20              | inclusive 50   | regressed
                                            | inclusive 50              | inclusive 20   | improved
      {measure: time_inclusive, band: 5%}   | inclusive 20              | inclusive 49   | regressed
      {gate: true}                          | time 0.5                  | time 0.9       | passed
      {region: main, band: 5%}              | inclusive 20              | inclusive 49   | regressed
      {region: main, band: 5%}              | time 0.5                  | time 0.9       | regressed
      {region: main, band: 5%, gate: false} | time 0.5                  | time 0.9       | (regressed)
      {region: "m*", band: 5%}              | time 0.5                  | time 0.9       | (passed)
      {measure: time, band: 5%}             | time 0.5                  | time 0.9       | (passed)
      {measure: time_inclusive, band: 5%}   | event 0.5                 | event 0.9      | (regressed)
      {region: main, band: 5%}              | event 0.5                 | event 0.9      | regressed
                                            | event 2                   | event 2.9      | passed
                                            | memory 100                | memory 200     | (regressed)
      {measure: rss, band: 5%}              | memory 100                | memory 200     | regressed
      {measure: "rs*", band: 5%}            | memory 100                | memory 200     | (regressed)
      {region: main, band: 5%}              | memory 100                | memory 200     | (regressed)
      {region: main, band: 5%}              | shown 100                 | shown 200      | changed
                                            | shown 100; result:other 1 | result:other 1 | (missing), passed
      """)
  void aRegionIsGatedByItsShareOrItsName(String rules, String stored, String now, String verdicts)
      throws IOException {
    assertThat(Trial.told(Trial.tolerating(folder, rules).judge(stored, now))).isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # gated in this run | stored                 | now                    | verdicts
      EXACT               | exact 1; timed:other 1 | exact 2; timed:other 2 | regressed, (regressed)
      TIMED               | exact 1; timed:other 1 | exact 2; timed:other 2 | (regressed), regressed
      """)
  void aRunMayGateOneKind(Kind kind, String stored, String now, String verdicts)
      throws IOException {
    Trial trial = Trial.of(folder, null);

    assertThat(Trial.told(trial.with(trial.criteria().only(kind)).judge(stored, now)))
        .isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances                  | waived
      {measure: rss, gate: false}   | true
      {measure: rss, gate: true}    | false
      {measure: other, gate: false} | false
      {gate: false}                 | false
      """)
  void onlyARuleThatNamesAMetricWaivesItsWarning(String rules, boolean waived) throws IOException {
    Trial trial = Trial.tolerating(folder, rules);

    assertThat(trial.criteria().waives(trial.judge(null, "memory 1").get(0))).isEqualTo(waived);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # stored            | now                 | verdict of the case
      exact 1; exact:b 1  | exact 1; exact:b 2  | regressed
      exact 2; exact:b 1  | exact 1; exact:b 1  | improved
      exact 1; result:b 1 | exact 2; result:b 2 | changed
      exact 1; exact:b 1  | exact 1             | failed
      exact 1             | exact 1; exact:b 1  | passed
      exact 1             | exact 2; exact:b 1  | regressed
                          | exact 1             | new
      exact 1; memory 1   | exact 1; memory 9   | passed
      memory 1            | memory 9            | passed
      """)
  void aCaseTakesTheWorstVerdictOfItsGatedMetrics(String stored, String now, String verdict)
      throws IOException {
    assertThat(Verdicts.ofCase(Trial.of(folder, null).judge(stored, now))).hasToString(verdict);
  }
}
