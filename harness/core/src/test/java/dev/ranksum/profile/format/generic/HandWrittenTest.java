package dev.ranksum.profile.format.generic;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import dev.ranksum.testing.Rows;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Tables and documents as people, and their {@code printf}, write them. */
class HandWrittenTest {
  @TempDir Path folder;

  private static Rows csv(String lines) throws IOException {
    return Rows.of(lines.replace('~', '\n'), "format=csv");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "region,time,notes~halo,0.0125,~solve,2,42",
        "region,time,Remarks~halo,0.0125~solve,2,\"slow, again\"",
        "region,host,time~halo,node-a,0.0125~solve,node-b,2",
        "region,time \uff08ms\uff09~halo,12.5~solve,2000",
        "```csv~region,time~---,---~halo,0.0125~solve,2~```",
        "region,time~halo,12.50 ms~solve,2s",
        "region,time (ms)~halo,12.5~solve,2 s",
        "region,time (ms)~,ms~halo,12.5~solve,2000",
        "region,time~halo,0.0125~solve,2~Total,2.0125",
        "region,time~halo,0.0125~Subtotal,0.0125~solve,2~GRAND TOTAL:",
      })
  void remarksUnitsAndTotalsChangeNoValue(String lines) throws IOException {
    assertThat(csv(lines).values)
        .containsOnly(entry("halo|||time", 0.0125), entry("solve|||time", 2.0));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      region,time~a,12.5 ms~b,13.1           | others have none
      region,time (ms)~a,3 MB                | cannot be in ms
      region,time~a,3 apples                 | not a number
      region,time,score~a,1,failed~b,2,3     | :2: "score" is "failed"
      region,score~a,3~b,failed              | not a number
      region,solver,time~a,cg,1~a,gmres,2    | Is one of these a label: solver?
      """)
  void whatIsAmbiguousIsRefused(String lines, String cause) {
    assertThatThrownBy(() -> csv(lines)).hasMessageContaining(cause);
  }

  @Test
  void aRemarkThatBecomesALabelIsTold() throws IOException {
    assertThat(csv("region,value,notes~a,1,cold").notes)
        .singleElement()
        .asString()
        .contains("label");
  }

  @Test
  void aTotalIsATimerIfItComesFirstOrIsAskedFor() throws IOException {
    assertThat(csv("region,time~Total,9~a,1").get("Total|||time")).isEqualTo(9);
    assertThat(csv("region,time~a,1~total,9").get("total|||time")).isEqualTo(9);
    assertThat(Rows.of("region,time\na,1\nTotal,9\n", "format=csv", "totals=true").values)
        .hasSize(2);
    assertThat(csv("rank,time~0,1~1,2~Total,3").values).hasSize(2);
  }

  @Test
  void whatIsLeftOutIsAWarningOnlyWhileMetricsComeOrGo() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario("s", "command: cat t.csv\ncollect: [{format: csv}]");
    project.write("scenarios/s/t.csv", "region,calls,notes\na,5,fine\nb,6,fine\n");
    project.ranksum("run").expect(OK, "left out of csv");
    project.ranksum("approve").expect(OK);
    assertThat(project.ranksum("run").expect(OK, "1 passed").output()).doesNotContain("left out");
    try (Stream<Path> files = Files.walk(folder)) {
      assertThat(files.filter(file -> file.endsWith("cases/s.html")))
          .isNotEmpty()
          .allSatisfy(page -> assertThat(page).content(UTF_8).contains("Left out of csv"));
    }
    project.write("scenarios/s/t.csv", "region,calls,notes\na,5,fine\n");
    assertThat(project.ranksum("run").output()).contains("was not measured", "left out of csv");
  }

  @Test
  void whatIsLeftOutIsSaidAndItsBaselineIsMissed() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario("s", "command: cat t.csv\ncollect: [{format: csv}]");
    project.write("scenarios/s/t.csv", "region,calls\nTotal,5\na,5\n");
    project.runAndApprove();
    project.write("scenarios/s/t.csv", "region,calls,notes\na,5,fine\nTotal,5,\n");
    project
        .ranksum("run")
        .expect(FAILED, "Total calls is in the baseline", "left out of csv", "\"notes\"");
  }

  @ParameterizedTest
  @ValueSource(strings = {"-nan", "nan", "inf", "-inf", "-nan(ind)", "NaN", "-Infinity"})
  void whatPrintfWritesForNoNumberFailsOnlyWhereItIsAMeasure(String word) throws IOException {
    String text = "{\"name\": \"a nan\", \"time\": .5D+1, \"spread\":" + word + "}";
    assertThat(Rows.of(text, "format=json", "region_from=name", "values=time").values)
        .containsOnly(entry("a nan|||time", 5.0));
    assertThatThrownBy(() -> Rows.of(text, "format=json")).hasMessageContaining("not finite");
  }

  @Test
  void repetitionsAreRepeatsAndTheirStatisticsNoTimings() throws IOException {
    String records =
        """
        {"name": "fft", "run_type": "iteration", "repetition_index": 0, "time": 3}
        {"name": "fft", "run_type": "iteration", "repetition_index": 1, "time": 5}
        {"name": "fft_mean", "run_type": "aggregate", "aggregate_name": "mean", "time": 4}
        {"name": "fft_cv", "run_type": "aggregate", "aggregate_name": "cv", "time": 0.35}
        {"name": "dot_median", "run_type": "aggregate", "aggregate_name": "median", "time": 7}
        {"name": "gpu", "run_type": "iteration", "skipped": true, "time": 0}
        """;
    Rows rows = Rows.of(records, "format=json", "region_from=name", "values=time");
    assertThat(rows.values)
        .containsOnly(
            entry("fft|repeat=1||time", 3.0),
            entry("fft|repeat=2||time", 5.0),
            entry("dot_median|||time", 7.0));
    assertThat(rows.leftOut).hasSize(3);
  }
}
