package dev.ranksum.profile.format.generic;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.testing.Rows;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ReportedErrorTest {
  private static final String JSON =
      """
      {"benchmarks": [
        {"name": "copy/8", "iterations": 5, "real_time": 9.5, "time_unit": "ns", "hits": 1},
        {"name": "sort/8", "error_occurred": true, "error_message": "not sorted, at 3",
         "iterations": 0, "real_time": 0.0, "time_unit": "ns"}]}
      """;
  private static final String HEADER =
      "name,iterations,real_time,cpu_time,time_unit,bytes_per_second,items_per_second,label,error_occurred,error_message,\"hits\"\n";
  private static final String GOOD_ROW = "\"copy/8\",5,9.5,9.1,ns,,,,,,1\n";
  private static final String FAILED_ROW = "\"sort/8\",,,,,,,,true,\"not sorted, at 3\"\n";

  private static void assertFails(String text, String... settings) {
    assertThatThrownBy(() -> Rows.of(text, settings))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContaining("the benchmark \"sort/8\" reports an error: \"not sorted, at 3\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"values=real_time", "values=iterations", "values=hits"})
  void aFailedBenchmarkFailsTheCaseWhateverIsMeasured(String values) {
    assertFails(JSON, "format=json", "path=/benchmarks", "region_from=name", values);
    assertFails(HEADER + GOOD_ROW + FAILED_ROW, "format=csv", "region_from=name", values);
  }

  @Test
  void alsoWithoutAChoiceOfValues() {
    assertFails(JSON, "format=json", "labels=name");
    assertFails("Running ./bench\n" + HEADER + FAILED_ROW, "format=csv");
  }

  @Test
  void aFlagThatIsFalseIsNoError() throws IOException {
    assertThat(
            Rows.of(
                    JSON.replace("true", "false"),
                    "format=json",
                    "region_from=name",
                    "values=iterations")
                .values)
        .hasSize(2);
  }
}
