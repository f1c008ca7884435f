package dev.ranksum.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.derived.Peer;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.model.spec.CaseId;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gates that need no baseline: {@code expect} and {@code same_across}. */
class ExpectationsTest {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # expect                                     | now                          | verdicts
      {measure: x, below: 5}                       | result 4                     | new
      {measure: x, below: 5}                       | result 5                     | changed
      {measure: x, above: 5}                       | result 5                     | changed
      {measure: x, above: 5}                       | result 6                     | new
      {measure: x, above: 1, below: 5}             | result 7                     | changed
      {measure: x, above: 1, below: 5}             | result 0                     | changed
      {measure: x, above: 1}, {measure: x, below: 5} | result 7                     | changed
      {measure: x, below: 5}                       | result -4                    | new
      {measure: x, below: 5}                       | result -5                    | changed
      {measure: x, above: -inf, below: 5}          | result -5                    | new
      {measure: x, below: 0}                       | result -5                    | new
      {measure: x, equals: 1}                      | result 1.00                  | new
      {measure: x, equals: 1}                      | result 1.01                  | changed
      {measure: x, equals: 1, band: 0.1%}          | result 1.01                  | changed
      {measure: x, equals: 1, band: 2%}            | result 1.01                  | new
      {measure: x, equals: 1, band: 2%}            | result Infinity              | changed
      {measure: x, above: 2}                       | result 1/9                   | changed
      {measure: x, above: 2}                       | summary 1/9                  | changed
      {measure: x, above: 2}                       | simulated 1/9                | new
      {measure: x, above: 2}                       | result 1+3/9                 | changed
      {measure: x, below: 5}                       | exact 4 4 5                  | regressed
      {measure: x, above: 3}                       | exact 4 4 3                  | regressed
      {measure: x, below: 5}                       | timed 4 4 9                  | new
      {measure: x, below: 5}                       | timed 4 9 9                  | regressed
      {measure: x, below: 5 s}                     | exact 4                      | missing
      {measure: rss, below: 5}                     | memory 9                     | regressed
      {region: main, above: 0}                     | field 1                      | new
      {region: main, above: 0}                     | field -1                     | changed
      {region: main, above: -1}                    | gaps NaN                     | changed
      {region: "m*", above: 0}                     | field 1; attribute:m@unit -1 | new, new
      {region: "m@unit", above: 0}                 | attribute:m@unit -1          | changed
      {measure: calls, above: 5}                   | calls 8; busiest 4           | new, new
      {measure: calls, below: 5}                   | calls 8; busiest 4           | regressed, new
      {measure: x, below: 5}                       | simulated 8                  | regressed
      # An entry that matches no metric.
      {measure: y, below: 5}                       | result 4                     | missing, new
      {region: z, measure: calls, below: 1}        | calls 4                      | new
      {region: z, measure: calls, below: 1}        | result 4                     | new, missing
      {region: z, measure: calls, below: 2}        | calls 4                      | new, missing
      {region: z, measure: calls, below: 0}        | calls 4                      | new, missing
      {region: z, measure: time, below: 1}         | calls 4                      | new, missing
      {region: z, below: 1}                        | calls 4                      | new, missing
      """)
  void aMissedLimitIsRedFromTheFirstRunAndPastApproval(String limits, String now, String verdicts)
      throws IOException {
    List<MetricResult> results = Trial.of(folder, "expect: [" + limits + "]").judge(null, now);

    assertThat(Trial.told(results)).isEqualTo(verdicts);
    assertThat(results).allMatch(result -> result.isPastApproval() == result.red());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # busy | stored           | now       | verdict
      false  | result 3         | result 4  | changed
      false  | shown 3; calls 1 | calls 1   | passed, missing
      false  | timed 9~1        | timed 9~1 | regressed
      true   | timed 9~1        | timed 9~1 | inconclusive
      true   | result 9         | result 9  | changed
      """)
  void aLimitAddsToTheBaseline(boolean busy, String stored, String now, String verdicts)
      throws IOException {
    Trial trial = Trial.of(folder, "expect: {measure: x, below: 5}");

    assertThat(Trial.told((busy ? trial.onABusyMachine() : trial).judge(stored, now)))
        .isEqualTo(verdicts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # tolerances                              | first case          | this case           | verdict   | warned of
                                                | result 7            | result 7            | new       | false
                                                | result 7            | result 8            | changed   | false
                                                | result 1.00         | result 1.01         | changed   | false
                                                | result 5.0000000000 | result 5.0000000001 | new       | true
                                                | result 1/9          | result 1/9          | new       | false
                                                | result 1/9          | result 2/9          | changed   | false
                                                | result 9/9          | result 9/9/9        | new       | false
                                                | result 9/9          | result 9/1/9        | changed   | false
                                                | reduced 1/9         | reduced 2/3/9       | new       | false
                                                | reduced 1/9         | reduced 2/3/8       | changed   | false
                                                | field 7             | field 7             | new       | false
                                                | field 7             | field -7            | changed   | false
                                                | result 7            | none                | changed   | false
                                                |                     | result 7            | changed   | false
      {measure: x, band: 20%}                   | result 7            | result 8            | new       | false
      {band: 20%}                               | result 7            | result 8            | changed   | false
                                                | shown 7             | shown 8             | (changed) | true
      {measure: x, gate: false, same_across: n} | result 7            | result 8            | changed   | false
      {measure: x, gate: false, same_across: n} | result 7            | none                | changed   | false
      {measure: x, gate: false, same_across: n} | result 7            | result 7            | (new)     | false
      {same_across: n}                          | shown 7             | shown 8             | changed   | false
      """)
  void aResultEqualsThatOfTheFirstCase(
      String rules, String first, String own, String verdict, boolean warned) throws IOException {
    Trial trial =
        Trial.of(folder, "matrix: {n: [1, 2]}, tolerances: [" + (rules == null ? "" : rules) + "]");
    Peer peer =
        new Peer(
            new CaseId("s", Map.of("n", "0")),
            Cells.metric(first == null ? own : first).key(),
            Optional.ofNullable(first).map(Cells::metric));

    Verdicts verdicts =
        trial.judge(Approved.NOTHING, Sampled.of(Cells.measured(own)), List.of(peer));

    assertThat(Trial.told(verdicts.metrics())).isEqualTo(verdict);
    assertThat(verdicts.metrics())
        .filteredOn(MetricResult::red)
        .allMatch(MetricResult::isPastApproval);
    assertThat(verdicts.excused()).hasSize(warned ? 1 : 0);
  }
}
