package dev.ranksum.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.sample.Sampled;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What launches beside the approved revision make of a verdict against the baseline. */
class RerunTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # purpose     | kind  | stored | now    | approved code | again  | may pass | verdict
      CONFIRM       | timed | 10     | 15     | 15     | 15     | true  | passed against stored 15
      CONFIRM       | timed | 10     | 15     | 15     | 15     | false | regressed against stored 10
      CONFIRM       | timed | 10     | 15     | 11     | 15     | false | regressed against stored 11
      CONFIRM       | timed | 10     | 10     | 10     | 15     | true  | passed against stored 10
      CONFIRM       | timed | 10     | 15     |        | 15     | true  | regressed against stored 10
      CONFIRM       | exact | 10     | 15     | 15     | 15     | true  | regressed against stored 10
      RECOUNT       | exact | 10@old | 50@new | 50@new | 50@new | true  | passed against stored 50
      RECOUNT       | exact | 10@old | 60@new | 50@new | 60@new | true  | regressed against stored 50
      RECOUNT       | exact | 10@old | 60@new |        | 60@new | true  | inconclusive against stored 10
      RECOUNT       | exact | 10@new | 60@new | 60@new | 60@new | true  | regressed against stored 10
      OTHER_TESTBED | timed |        | 15     | 10     | 15     | false | regressed against stored 10
      OTHER_TESTBED | timed |        | 15     | 15     | 15     | false | new
      """)
  void onlyWhatWasOpenIsSettled(
      Rerun.Purpose purpose,
      String kind,
      String stored,
      String now,
      String approvedCode,
      String again,
      boolean mayPass,
      String verdict) {
    Sides sides = Sides.of(kind);
    Evidence first =
        new Evidence(
            Sampled.of(sides.measured(now)),
            Approved.of(sides.stored(stored, List.of())),
            Sides.CRITERIA);
    Evidence second =
        new Evidence(
            Sampled.of(sides.measured(again)).beside("approved", sides.measured(approvedCode)),
            Approved.NOTHING,
            Sides.CRITERIA);
    Rerun rerun =
        new Rerun(
            purpose,
            "approved",
            "",
            second,
            Set.of(Sides.KEY),
            mayPass ? Set.of(Sides.KEY) : Set.of());

    assertThat(Sides.told(CaseEvidence.of(first).and(rerun).verdicts().toList()))
        .isEqualTo(verdict);
  }
}
