package dev.ranksum.cli;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Rows;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.TauFiles;
import dev.ranksum.testing.TauFiles.Timer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class CommandsTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    TauFiles.write(
        folder.resolve("old"),
        2,
        rank ->
            List.of(
                new Timer("MPI_Allreduce()", 10, 1500),
                new Timer("=f(a, \"b\")", 1, 1000 + 2000L * rank)));
    TauFiles.write(
        folder.resolve("new"),
        2,
        rank ->
            List.of(new Timer("MPI_Allreduce()", 100, 1500), new Timer("=f(a, \"b\")", 1, 1000)));
  }

  static List<String> commands() {
    return Ranksum.commandLine(List.of()).getSubcommands().values().stream()
        .map(CommandLine::getCommandName)
        .distinct()
        .toList();
  }

  @ParameterizedTest
  @MethodSource("commands")
  void everyCommandHasHelpWithExamplesAndCompletes(String command) {
    assertThat(project.ranksum(command, "--help").expect(OK).output())
        .containsPattern("(?s)Examples:.*ranksum " + command);
    project.ranksum("completion").expect(OK, "_picocli_ranksum_" + command);
  }

  @Test
  void badUsageIsExitCodeTwo() {
    project.ranksum().expect(BAD_INPUT);
    project.ranksum("run", "--fliter", "x").expect(BAD_INPUT, "--fliter");
    project
        .ranksum("run", "--gate", "most")
        .expect(BAD_INPUT, "--gate must be one of timed, exact, result");
    project.ranksum("run", "--build-arg", "x").expect(BAD_INPUT, "NAME=VALUE");
    project.ranksum("run", "--false-alarm-rate", "50%").expect(BAD_INPUT, "up to 20");
    project.ranksum("run", "old/profile.0.0.0").expect(BAD_INPUT, "is not a scenario");
    project
        .ranksum("run", "--runtime", "containers")
        .expect(BAD_INPUT, "Did you mean \"container\"?");
    project.ranksum("run", "nowhere").expect(BAD_INPUT, "nowhere");
    project.ranksum("show", "nowhere").expect(BAD_INPUT, "no such file");
    project.ranksum("compare", "old").expect(BAD_INPUT, "two sides");
  }

  @Test
  void runAgainRepeatsTheOptionsThatChangeWhatIsMeasured() throws IOException {
    project.scenario("s", "command: 'false'");
    project
        .ranksum(
            "run",
            "--gate",
            "exact",
            "--gate",
            "result",
            "--build-arg",
            "A=-Wl,x",
            "--build-arg",
            "B=2",
            "--no-confirm",
            "--fail-on",
            "new")
        .expect(FAILED, " --build-arg A=-Wl,x --build-arg B=2 --gate exact,result\n");
  }

  @Test
  void showPrintsASummaryAndCsvThatReadsBack() throws IOException {
    assertThat(project.ranksum("show", "old").expect(OK).output())
        .containsPattern("=f.* 1 ms +2 ms +3 ms +1.50 +1\n");
    String csv =
        project
            .ranksum("show", "old", "--csv")
            .expect(OK, "MPI_Allreduce(),,1,0,time,0.0015,s\n", "\"'=f(a, \"\"b\"\")\"")
            .output();
    assertThat(csv).startsWith("region,labels,rank,thread,measure,value,unit\n");
    assertThat(Rows.of(csv).values).isEqualTo(Rows.read(project.root.resolve("old")).values);
  }

  @Test
  void compareHasTheReportsAndExitCodesOfARun() throws IOException {
    project.ranksum("compare", "old", "old").expect(OK);
    project
        .ranksum("compare", "old", "new")
        .expect(
            REGRESSED, "MPI_Allreduce() calls 20 -> 200 (+900 %), on both ranks (each 10 -> 100)");
    project.ranksum("approve").expect(BAD_INPUT, "compare");
    project.write("new/profile.1.0.0", "3 templated_functions\n");
    project.ranksum("compare", "old", "new").expect(FAILED, "profile.1.0.0:1:");
  }

  @Test
  void reportRendersTheSameFilesFromResultsAlone() throws IOException {
    project.ranksum("compare", "old", "new").expect(REGRESSED);
    Files.copy(
        project.root.resolve("reports/latest/results.json"), project.root.resolve("kept.json"));
    project.ranksum("report", "kept.json", "--output", "again").expect(OK);
    for (String file :
        List.of("index.html", "cases/compare.html", "junit.xml", "summary.md", "results.json")) {
      assertThat(project.read("again/" + file)).isEqualTo(project.read("reports/latest/" + file));
    }
    project.write("kept.json", project.read("kept.json").substring(0, 900));
    project.ranksum("report", "kept.json").expect(BAD_INPUT, "damaged");
  }
}
