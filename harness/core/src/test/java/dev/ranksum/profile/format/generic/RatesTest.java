package dev.ranksum.profile.format.generic;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.testing.Rows;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RatesTest {
  private static final String SCENARIO =
      "command: cat out.csv\nrepetitions: 6\ncollect: {format: csv, measure: score, unit: ops/ms%s}";

  @TempDir private Path folder;

  private static Measure measureIn(String unit) throws IOException {
    Rows rows = Rows.of("x = 8", "format=regex", "pattern== (?<value>\\S+)", "unit=" + unit);
    assertThat(rows.values.values()).containsExactly(8.0);
    Measure measure = rows.measures.values().iterator().next();
    assertThat(measure.unit()).isEqualTo(unit);
    return measure;
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ops/ms", "items/us", "items/\u00b5s", "iter/min", "steps/h", "ns/day", "ns/h", "ops/sec",
        "items per second", "Items Per Second", "OPS / MS", "1/s", "s^-1", "Hz", "kHz", "Gbps",
        "MLUPS", "fps", "MB/s/rank", "cells/(core s)", "jobs/node-hour", "ops/100ms", "years/day"
      })
  void aRateIsBetterWhenHigherAndKeepsItsUnit(String unit) throws IOException {
    assertThat(measureIn(unit).better()).isEqualTo(Better.HIGHER);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "ms/op",
        "us/iter",
        "s/step",
        "seconds per item",
        "hours/ns",
        "s/ns",
        "ns/cycle",
        "J/m",
        "steps",
        "ps",
        "groups",
        "B/message"
      })
  void aCostIsBetterWhenLower(String unit) throws IOException {
    assertThat(measureIn(unit).better()).isEqualTo(Better.LOWER);
  }

  @ParameterizedTest
  @CsvSource({"ops/ms,HIGHER", "iter_per_min,HIGHER", "time_per_day,LOWER", "ms/op,LOWER"})
  void aColumnThatIsNamedByItsUnitCountsToo(String name, Better better) throws IOException {
    assertThat(Rows.of("region," + name + "\na,1\n", "format=csv").measures.values())
        .extracting(Measure::better)
        .containsExactly(better);
  }

  @Test
  void theSlowestRankIsGated() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario("s", SCENARIO.formatted(""));
    project.write("scenarios/s/out.csv", "rank,value\n0,800.00\n1,900.00\n");
    project.runAndApprove();
    project.replace("scenarios/s/out.csv", "800.00", "200.00");
    project.ranksum("run").expect(REGRESSED, "-75 %");
  }

  @Test
  void aBaselineOfTheFastestRankFailsUntilItIsPruned() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario("s", SCENARIO.formatted(", better: lower"));
    project.write("scenarios/s/out.csv", "rank,value\n0,700.00\n1,800.00");
    project.runAndApprove();
    project.scenario("s", SCENARIO.formatted(""));
    project.ranksum("run").expect(FAILED, "is in the baseline, but was not measured");
    project.ranksum("approve", "--prune", "s", "--reason", "slowest rank").expect(OK);
    project.replace("scenarios/s/out.csv", "700.00", "70.00");
    project.ranksum("run").expect(REGRESSED, "-90 %");
  }
}
