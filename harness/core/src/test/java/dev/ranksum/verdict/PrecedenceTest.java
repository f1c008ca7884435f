package dev.ranksum.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Baseline;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Which reference a metric is held to, where there are several. */
class PrecedenceTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # kind | stored | now  | verdict
      exact  |        | 10   | new
      exact  | 10     | 10   | passed against stored 10
      exact  | 10     | 11   | regressed against stored 10
      exact  | 10     |      | missing against stored 10
      exact  | none   | 10   | new
      call   | none   | 10   | regressed against stored 0
      call   |        | 10   | new
      call   | 10     |      | improved against stored 10
      result | 10     | 9    | changed against stored 10
      timed  | 10     | 20   | regressed against stored 10
      exact  | 10@old | 99@new | inconclusive against stored 10
      """)
  void alone(String kind, String stored, String now, String verdict) {
    Sides sides = Sides.of(kind);

    assertThat(Sides.told(sides.judge(now, sides.stored(stored, List.of())))).isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # kind | stored | stored at base | base | now | verdict
      exact  |        |        | 10     | 11     | regressed against base 10
      exact  |        |        | 10     |        | missing against base 10
      exact  |        |        |        | 10     | new
      call   |        |        |        | 10     | regressed against base 0
      exact  | 10     | 10     | 20     | 20     | regressed against stored 10
      # The base gained, nobody approved that, and the change loses it again.
      exact  | 40     | 40     | 20     | 40     | regressed against base 20
      exact  | 40     | 40     | 20     | 30     | regressed against base 20
      call   | 40     | 40     |        | 40     | regressed against base 0
      # The change has approved its own value.
      exact  | 40     | 20     | 20     | 40     | passed against stored 40
      exact  | 40     |        | 20     | 40     | passed against stored 40
      call   | none   | none   | 5      | 5      | regressed against stored 0
      result | 7      | 7      | 8      | 7      | changed against base 8
      result | 7      | 8      | 8      | 7      | passed against stored 7
      result | none   | none   | 8      | 7      | changed against base 8
      # The change has pruned it.
      result | none   | 8      | 8      |        | nothing
      timed  | 10     | 10     | 10     | 13     | regressed against base 10
      timed  | 20     | 20     | 10     | 13     | regressed against base 10
      timed  | 10     | 10     | 13     | 13     | inconclusive against stored 10
      timed  | 10     | 10     | 20     | 20     | regressed against stored 10
      timed  | 20     | 20     | 10     | 10     | passed against base 10
      exact  | 10@old | 10@old | 50@new | 60@new | regressed against base 50
      exact  | 60@new | 10@old | 10@old | 60@new | passed against stored 60
      """)
  void besideABase(
      String kind, String stored, String storedAtBase, String base, String now, String verdict) {
    Sides sides = Sides.of(kind);

    assertThat(
            Sides.told(
                sides.judge(
                    now,
                    sides.stored(stored, List.of()),
                    base,
                    sides.stored(storedAtBase, List.of()),
                    List.of())))
        .isEqualTo(verdict);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # accepted against | carried over | factor | base then | base | now | verdict
      base    | false | 1.5 | 10 | 10 | 15 | passed against base 10
      base    | false | 1.5 | 10 | 10 | 20 | regressed against base 10
      earlier | false | 1.5 | 10 | 10 | 15 | regressed against base 10
      earlier | true  | 1.5 | 10 | 10 | 15 | passed against base 10
      earlier | true  | 1.5 | 10 | 12 | 18 | passed against base 12
      earlier | true  | 1.5 | 10 | 14 | 21 | regressed against base 14
      base    | false |     | 10 | 10 |    | nothing
      base    | false | 1.5 | 10 | 10 |    | missing against base 10
      """)
  void withAnAcceptedSlowdown(
      String against,
      boolean lasts,
      Double factor,
      double then,
      String base,
      String now,
      String verdict) {
    Sides sides = Sides.of("timed");
    List<Allowance> accepted =
        List.of(
            new Allowance(
                Sides.KEY,
                against,
                factor,
                Optional.of(new Allowance.Terms(then, null, null, null)),
                Optional.empty()));

    assertThat(
            Sides.told(
                sides.judge(
                    now,
                    sides.stored(null, accepted),
                    base,
                    Baseline.NONE,
                    lasts ? accepted : List.of())))
        .isEqualTo(verdict);
  }
}
