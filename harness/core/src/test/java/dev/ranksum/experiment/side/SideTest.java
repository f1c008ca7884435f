package dev.ranksum.experiment.side;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.field.store.Archive;
import dev.ranksum.instrument.Instrument;
import dev.ranksum.launch.Folders;
import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SideTest {
  private Sandbox project;
  private Runtimes runtimes;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
    runtimes = new Runtimes(new RunContext(new Project(folder), folder.resolve("run"), news -> {}));
  }

  @AfterEach
  void stop() throws IOException {
    runtimes.close();
  }

  private Side open(SideFactory sides, String name, String scenario) throws IOException {
    project.scenario("s", scenario);
    return sides.open(
        project.cases().get(0), project.root.resolve(name), new CaseLog(project.root, "s"));
  }

  private static double firstValue(Repeater repeater) throws IOException {
    return repeater.measure(1).samples().get(0).readings().get(0).value();
  }

  @Test
  void aSecondSideWithItsOwnRecipeJoinsALaterOccupation() throws IOException {
    String scenario =
        """
        setup: 'cc() { echo compiler %1$d; }'
        build: echo %1$d > n
        command: cat n; rm n
        collect: [{format: regex, pattern: '(?<value>.+)'}]
        """;
    SideFactory sides = new SideFactory(runtimes, Archive.IN_PLACE);
    try (Side first = open(sides, "own", scenario.formatted(1));
        Side second = open(sides, "other", scenario.formatted(2))) {
      BuiltSide own = first.survey().build(news -> {});
      try (Allocation alone = Allocation.of(own)) {
        assertThat(alone.other()).isEmpty();
        assertThat(firstValue(alone.own())).isEqualTo(1);
      }
      try (Allocation both = Allocation.of(own, second.survey().build(news -> {}))) {
        Repeater other = both.other().orElseThrow();
        assertThat(firstValue(both.own())).isEqualTo(1);
        assertThat(firstValue(other)).isEqualTo(2);
        assertThat(both.own().machine().compiler()).isEqualTo("compiler 1");
        assertThat(other.machine().compiler()).isEqualTo("compiler 2");
      }
    }
  }

  /** Sets a variable, which the program then prints. */
  private record Marker() implements Instrument {
    @Override
    public String title() {
      return "the marker";
    }

    @Override
    public String format() {
      return "regex";
    }

    @Override
    public List<Case.SharedBuild> builds() {
      return List.of();
    }

    @Override
    public Map<String, String> environment(Folders folders) {
      return Map.of();
    }

    @Override
    public Map<String, String> ownEnvironment(Folders folders) {
      return Map.of("TENS", "4");
    }

    @Override
    public String wrapper(Folders folders) {
      return "env ONES=2";
    }

    @Override
    public Use use() {
      return Use.OWN_LAUNCH;
    }
  }

  @Test
  void anUntimedInstrumentHasOneLaunchOfItsOwn() throws IOException {
    Tools.require("mpirun");
    project.write("scenarios/s/rank", "echo \"n=$TENS$ONES\" | tee -a \"$1/launches\"");
    String scenario =
        "ranks: 1\nmpi: sh rank {{ source_dir }}\ncollect: [{format: regex, pattern: 'n=(?<value>.+)'}]";
    try (Side side =
            open(
                new SideFactory(runtimes, Archive.IN_PLACE, wanted -> List.of(new Marker())),
                "own",
                scenario);
        Allocation allocation = Allocation.of(side.survey().build(news -> {}))) {
      for (int repetition = 1; repetition <= 2; repetition++) {
        assertThat(allocation.own().count(1).get(0).readings().get(0).value()).isEqualTo(42);
        assertThat(allocation.own().measure(repetition).samples())
            .map(Sample::source)
            .containsExactly("wall");
      }
    }
    assertThat(project.read("launches")).isEqualTo("n=42\nn=\nn=\n");
  }

  @Test
  void aDryRunPrintsTheCommandThatARunLaunches() throws IOException {
    project.write("scenarios/s/start", "#!/bin/sh\n").toFile().setExecutable(true);
    String launcher = project.root.resolve("scenarios/s/start").toString();
    project.scenario(
        "s",
        "ranks: 2\nrepetitions: 1\nlauncher: " + launcher + "\nlauncher_args: -np 2\nmpi: ./x");
    project.ranksum("run").expect(OK);
    String launched = project.result("s[ranks=2]").at("/execution/command").asText();
    assertThat(launched).isEqualTo(launcher + " -np 2 ./x");
    project.ranksum("run", "--dry-run").expect(OK, "launch: " + launched + "\n");
  }

  @Test
  void aProgramsLastWordsComeBeforeTheShellsNoticeOfItsDeath() throws IOException {
    project.write("scenarios/s/die", "echo cell 7 is empty >&2; kill -ABRT $$");
    project.scenario("s", "command: sh die");
    project.ranksum("run").expect(FAILED, "exit code 134 (aborted): cell 7 is empty");
  }
}
