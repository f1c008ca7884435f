package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.TauFiles;
import dev.ranksum.testing.TauFiles.Timer;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TimingsTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @Test
  void anAnswerThatIsTakenForATimingGetsAWarning() throws IOException {
    String scenario =
        "command: echo residual 2 time 3\ncollect: [{format: regex, pattern: 'NAME (?<value>\\d)'}]";
    project.scenario("s", scenario.replace("NAME", "residual"));
    project.ranksum("run").expect(OK, "write kind: result");
    project.scenario("s", scenario.replace("NAME", "time"));
    assertThat(project.ranksum("run").expect(OK).output()).doesNotContain("kind: result");
  }

  @Test
  void repetitionsStopWhenTheAnswerIsClearOrTheBudgetIsSpent() throws IOException {
    project.printing("clear", "timed", "x = 1.000");
    project.printing("counted", "exact", "x = 1");
    project.scenario("costly", "command: sleep 0.01\nbudget: 1ms");
    project.scenario("hopeless", "command: 'true'\nrepetitions: 2");
    project
        .ranksum("run")
        .expect(OK, "with at most 2 repetitions, timings can never reach a verdict");
    assertThat(project.results().findValuesAsText("repetitions"))
        .containsExactly("10", "3", "3", "2");
  }

  private Sandbox.Result compare(IntFunction<List<Timer>> before, IntFunction<List<Timer>> after)
      throws IOException {
    List<String> arguments = new ArrayList<>(List.of("compare"));
    for (int i = 0; i < 3; i++) {
      arguments.addAll(
          List.of(
              "--old",
              TauFiles.write(project.root.resolve("old"), 4, before).toString(),
              "--new",
              TauFiles.write(project.root.resolve("new"), 4, after).toString()));
    }
    return project.ranksum(arguments.toArray(String[]::new));
  }

  @Test
  void oneSlowRankIsNamedBeforeTheWaitingThatItCauses() throws IOException {
    compare(
            rank ->
                List.of(new Timer("relax", 10, 1_000_000), new Timer("MPI_Barrier()", 10, 100_000)),
            rank ->
                List.of(
                    new Timer("relax", 10, rank == 2 ? 1_200_000 : 1_000_000),
                    new Timer("MPI_Barrier()", 10, rank == 2 ? 100_000 : 310_000)))
        .expect(REGRESSED);
    assertThat(project.result("compare").get("findings").toString())
        .contains("this is waiting for rank 2, which is slower in relax");
    assertThat(project.result("compare").get("message").asText())
        .startsWith("relax time 1 s -> 1.2 s")
        .contains("on rank 2 of 4; slower calls");
  }

  @Test
  void aNamedRegionComesBeforeTheTimeOutsideMpiThatHoldsIt() throws IOException {
    compare(
            rank ->
                List.of(new Timer("relax", 10, 1_000_000), new Timer("outside MPI", 1, 1_500_000)),
            rank ->
                List.of(new Timer("relax", 10, 1_400_000), new Timer("outside MPI", 1, 1_910_000)))
        .expect(REGRESSED);
    assertThat(project.result("compare").get("message").asText()).startsWith("relax time");
    assertThat(project.result("compare").get("findings").findValuesAsText("text"))
        .anyMatch(text -> text.matches("outside MPI time .*mostly in relax \\(100 %.*"));
  }

  @Test
  void regionsAreRankedByTheTimeThatTheyLost() throws IOException {
    compare(
        rank -> List.of(new Timer("small", 10, 100_000), new Timer("large", 10, 1_000_000)),
        rank -> List.of(new Timer("small", 10, 200_000), new Timer("large", 13, 1_300_000)));
    assertThat(project.result("compare").get("findings").findValuesAsText("text"))
        .filteredOn(text -> text.contains(" time 1"))
        .satisfiesExactly(
            first -> assertThat(first).contains("large", "more calls; 75 % of the time lost"),
            second -> assertThat(second).contains("small", "slower calls; 25 % of the time lost"));
  }

  @Test
  void neighbouringSizesAreOneFinding() throws IOException {
    project.scenario(
        "s",
        "command: cat out.txt\ncollect: [{format: regex, pattern: '(?<size>.*) (?<value>.*)'}]");
    project.write("scenarios/s/out.txt", "8 1.000\n64 1.000\n512 1.000\n4096 1.000");
    project.runAndApprove();
    project.write("scenarios/s/out.txt", "8 1.000\n64 2.000\n512 3.000\n4096 2.000");
    project.ranksum("run").expect(REGRESSED, "at 3 sizes from 64 to 4096, most at 512");
    assertThat(project.result("s").get("findings")).hasSize(1);
  }

  @ParameterizedTest
  @CsvSource({"strong,0.625", "weak,2.5"})
  void efficiencyIsDerivedFromTheFewestRanksAndGated(String scaling, double efficiency)
      throws IOException {
    project.scenario(
        "s",
        "ranks: [8, 2]\nscaling: "
            + scaling
            + "\ncommand: cat {{ ranks }}\ncollect: [{format: regex, pattern: '(?<value>.+)', measure: time, unit: s}]");
    project.write("scenarios/s/2", "1.0000");
    project.write("scenarios/s/8", "0.4000");
    project.runAndApprove();
    assertThat(project.metric("s[ranks=8]", "main", "efficiency").get("current").asDouble())
        .isEqualTo(efficiency);
    project.write("scenarios/s/2", "0.5000");
    project.ranksum("run").expect(REGRESSED, "main efficiency");
    project.ranksum("run", "--filter", "s[ranks=8]").expect(OK, "its efficiency is not judged");
  }
}
