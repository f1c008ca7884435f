package dev.ranksum.derive;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.spec.Case;
import dev.ranksum.stats.Doubles;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is derived from a group does not depend on the order in which its cases ran. */
class DerivationsTest {
  private static final String STUDY =
      """
      ranks: [1, 2, 4]
      scaling: strong
      command: cat {{ ranks }}.txt
      collect: {format: regex, pattern: 'time = (?<value>.+)', region: total, measure: time, unit: s}
      """;

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private static MeasuredCase taking(Case wanted, double seconds) {
    Metric time =
        new Metric(
            MetricKey.TOTAL_TIME,
            Measure.cost("time", "s"),
            "regex",
            Doubles.of(seconds),
            0,
            false,
            null);
    return new MeasuredCase(wanted, new Measured(1, List.of(time), Set.of(), Map.of()));
  }

  @Test
  void anEfficiencyNeedsTheFewestRanksAnywhereInItsGroup() throws IOException {
    project.scenario("s", STUDY);
    List<Case> cases = project.cases();
    MeasuredCase four = taking(cases.get(2), 4);

    assertThat(Derivations.of(List.of(four, taking(cases.get(0), 8))).get(four.id()).metrics())
        .singleElement()
        .extracting(Metric::value)
        .isEqualTo(0.5);
    assertThat(Derivations.of(List.of(four, taking(cases.get(1), 8))).get(four.id()).gaps())
        .singleElement()
        .asString()
        .contains("fewest ranks has not run");
  }

  @Test
  void anEfficiencyThatIsGatedAloneStillGetsItsRepetitions() throws Exception {
    project.scenario("s", STUDY + "tolerances: [{measure: time, gate: false}]");
    project.shell("cd scenarios/s; for n in 1 2 4; do echo time = $((8 / n)).000 >$n.txt; done");
    project.runAndApprove();
    project.write("scenarios/s/4.txt", "time = 3.000");

    project.ranksum("run").expect(REGRESSED, "s[ranks=4]: total efficiency 1 -> 0.667");
    assertThat(project.results().findValues("repetitions"))
        .extracting(JsonNode::asInt)
        .containsOnly(10);
  }

  @Test
  void aLimitOnTheEfficiencyAsksNothingOfTheFewestRanks() throws Exception {
    project.scenario("s", STUDY + "expect: {measure: efficiency, above: 0.6}");
    project.shell("cd scenarios/s; for n in 1 2 4; do echo time = $((8 / n)).000 >$n.txt; done");
    project.ranksum("run").expect(OK);
    project.ranksum("run", "--filter", "s[ranks=4]").expect(OK, "its efficiency is not judged");

    project.write("scenarios/s/4.txt", "time = 4.000");
    project.ranksum("run").expect(REGRESSED, "0.5 is not above 0.6");
  }
}
