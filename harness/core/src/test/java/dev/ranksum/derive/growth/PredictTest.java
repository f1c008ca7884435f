package dev.ranksum.derive.growth;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.function.LongUnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** {@code predict} through the command line, on a count that the program prints itself. */
class PredictTest {
  private static final String FILE = "scenarios/s/s.scenario.yaml";
  private static final String LARGEST = "s[cells=1600]";
  private static final String SCENARIO =
      """
      matrix: {cells: [1600, 200, 400, 800]}
      predict: {cells: 100_000_000}
      repetitions: 1
      command: cat {{ cells }}.txt
      collect: {format: regex, pattern: '(?<value>\\d+)', measure: flops, kind: exact, better: lower}
      tolerances: [{measure: flops, band: 1%}]
      """;

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.scenario("s", SCENARIO);
    counts(n -> 100_000 * n);
  }

  private void counts(LongUnaryOperator count) throws IOException {
    for (long cells = 200; cells <= 1600; cells *= 2) {
      project.write("scenarios/s/" + cells + ".txt", count.applyAsLong(cells) + "\n");
    }
  }

  @Test
  void aSquareWithinTheBandIsRedUntilItIsApproved() throws IOException {
    project.runAndApprove();
    counts(n -> 100_000 * n + 480_000);
    project.replace(FILE, "band: 1%", "band: 3%");
    project.ranksum("run").expect(OK);

    counts(n -> 100_000 * n + n * n / 4);
    project
        .ranksum("run")
        .expect(
            REGRESSED,
            "now grows as cells^2: 0.4 % of the count at 1,600 cells, and 250 times all the rest at 1e8");
    project.ranksum("run", "--failed").expect(REGRESSED, "cells^2");
    project.ranksum("approve", "--reason", "meant").expect(OK);
    project.ranksum("run").expect(OK);

    project.replace(FILE, "100_000_000", "1e9");
    project.ranksum("run").expect(OK);
    assertThat(project.verdict(LARGEST)).isEqualTo("passed");

    counts(n -> 100_000 * n);
    project.ranksum("run").expect(OK);
    assertThat(project.verdict(LARGEST)).isEqualTo("improved");
  }

  @Test
  void aSquareOnAnUnevenCountShowsInTheDifference() throws IOException {
    LongUnaryOperator uneven = n -> 100_000 * n + (n == 400 ? 300_000 : 0);
    counts(uneven);
    project.runAndApprove();

    counts(n -> uneven.applyAsLong(n) + n * n / 4);

    project
        .ranksum("run")
        .expect(REGRESSED, "now grows as cells^2", "only in what the change adds");
    project.ranksum("approve", "--reason", "meant").expect(OK);
    project.ranksum("run").expect(OK);
  }

  @Test
  void withoutALawNothingIsClaimedAndALostLawFails() throws IOException {
    project.replace(FILE, "band: 1%", "band: 500%");
    project.runAndApprove();

    counts(n -> 100_000 * n * (n == 400 ? 3 : 1));
    project
        .ranksum("run")
        .expect(
            FAILED,
            "main flops followed a law when it was approved, and no law fits it now",
            "approve --suggested --prune --reason");
    project.ranksum("approve", "--prune", "--reason", "adaptive").expect(OK);

    project.ranksum("run").expect(OK, "no law fits the growth of main flops");
    assertThat(project.result(LARGEST).path("metrics").toString()).doesNotContain("predicted_");
  }

  @Test
  void aPredictionThatIsNotAskedForSaysSo() throws IOException {
    project.runAndApprove();
    project.replace(FILE, "predict: {cells: 100_000_000}", "");

    project.ranksum("run").expect(FAILED, "this case is not asked to predict it now");
  }

  @Test
  void countsThatAlsoFitAFarLargerValueDoNotPassUntilTheyAreApproved() throws IOException {
    project.replace(FILE, "band: 1%", "band: 5%");
    project.runAndApprove();

    counts(n -> 100_000 * n + 2 * n * n + (n == 400 ? 40_000 : 0));

    assertThat(project.ranksum("run").output()).contains("if main flops grows as cells^2");
    assertThat(project.verdict(LARGEST)).isEqualTo("inconclusive");
    project.ranksum("approve", "--reason", "meant").expect(OK);
    project.ranksum("run").expect(OK);
  }

  @Test
  void aPartOfAFamilyIsNamedAndAShardHasAllOfIt() throws IOException {
    project.runAndApprove();
    counts(n -> 100_000 * n + n * n / 4);

    project
        .ranksum("run", "--filter", "*00]", "--exclude", "*=200]")
        .expect(OK, "only 3 of the 4 cases");
    project.ranksum("run", "--shard", "1/2").expect(REGRESSED, "cells^2");
  }

  @Test
  void aLimitHoldsThePrediction() throws IOException {
    project.scenario("s", SCENARIO + "expect: {measure: predicted_flops, below: 2e13}");
    project.ranksum("run").expect(OK);

    counts(n -> 300_000 * n);

    project.ranksum("run").expect(REGRESSED, "predicted_flops");
  }

  @Test
  void theBaseIsPredictedInTheSameRun() throws Exception {
    project.write(".gitignore", "reports/\n");
    project.git("init", "-b", "main");
    project.commit();

    counts(n -> 100_000 * n + n * n / 4);

    project.ranksum("run", "--against", "main").expect(REGRESSED, "cells^2");
    project.ranksum("bisect").expect(BAD_INPUT, "a prediction needs several cases");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      cells: 100_000_000 | cell: 1e8     | Did you mean "cells"?
      100_000_000        | many          | "many" is not
      100_000_000        | 1000          | the cases already reach 1600
      1600, 200, 400     | 1600, 200     | there are only 3
      1600, 200          | 1600, tiny    | "tiny" is not
      """)
  void aMistakeIsToldWithItsLine(String old, String fresh, String message) throws IOException {
    project.replace(FILE, old, fresh);

    project.ranksum("list").expect(BAD_INPUT, "s.scenario.yaml:2:", message);
  }

  @Test
  void aDefaultAsksNothingOfAScenarioThatDoesNotVaryItsAxis() throws IOException {
    project.replace(FILE, "predict: {cells: 100_000_000}", "");
    project.write("ranksum.yaml", "defaults: {predict: {cells: 1e8, ranks: 10000}}");

    assertThat(project.cases().get(0).prediction().orElseThrow().axes()).containsExactly("cells");
  }
}
