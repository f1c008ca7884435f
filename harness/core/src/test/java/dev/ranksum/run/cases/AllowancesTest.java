package dev.ranksum.run.cases;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.metric.MetricKey;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whether a slowdown that was accepted against an earlier base counts against a later one. */
class AllowancesTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # the base's own then | and now | testbed | inputs | outcome
             |        | here  | edited | counts from 10.0
      first  | first  | here  | edited | counts from 10.0
             | ours   | here  | edited | spent
      first  | second | here  | edited | spent
      first  |        | here  | edited | spent
             |        | there | edited | counts from null
             |        | here  | same   | counts from null
      """)
  void anAllowanceLastsUntilTheBaseTakesOneIn(
      String then, String now, String testbed, String inputs, String outcome) {
    Allowance ours =
        new Allowance(
            MetricKey.TOTAL_TIME,
            "earlier",
            1.5,
            Optional.of(new Allowance.Terms(10.0, then, "here", "same")),
            Optional.empty());
    Map<String, String> atBase = now == null ? Map.of() : Map.of(MetricKey.TOTAL_TIME.name(), now);

    assertThat(
            new Allowances(List.of(ours), atBase)
                .lasting(testbed, () -> inputs).stream()
                    .map(lasting -> "counts from " + lasting.terms().orElseThrow().from())
                    .findFirst()
                    .orElse("spent"))
        .isEqualTo(outcome);
  }

  @Test
  void oneWithoutTermsHoldsForItsOwnBaseOnly() {
    assertThat(
            new Allowances(List.of(new Allowance(MetricKey.TOTAL_TIME, "earlier", 1.5)), Map.of())
                .lasting("here", () -> ""))
        .isEmpty();
  }
}
