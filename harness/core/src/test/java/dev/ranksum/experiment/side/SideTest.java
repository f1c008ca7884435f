package dev.ranksum.experiment.side;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.experiment.side.Launches.Repeater;
import dev.ranksum.field.store.Archive;
import dev.ranksum.instrument.Instrument;
import dev.ranksum.instrument.Wrapper;
import dev.ranksum.instrument.chain.Link;
import dev.ranksum.launch.Folders;
import dev.ranksum.launch.RunContext;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.format.generic.CsvFormat;
import dev.ranksum.profile.format.generic.JsonFormat;
import dev.ranksum.profile.format.generic.RegexFormat;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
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
      BuiltSide own = first.build(news -> {});
      try (MachineLease alone = MachineLease.of(own, Optional.empty())) {
        assertThat(alone.other()).isEmpty();
        assertThat(firstValue(alone.own())).isEqualTo(1);
      }
      try (MachineLease both = MachineLease.of(own, Optional.of(second.build(news -> {})))) {
        Repeater other = both.other().orElseThrow();
        assertThat(firstValue(both.own())).isEqualTo(1);
        assertThat(firstValue(other)).isEqualTo(2);
        assertThat(both.own().machine().compiler()).isEqualTo("compiler 1");
        assertThat(other.machine().compiler()).isEqualTo("compiler 2");
      }
    }
  }

  /** Adds its digit to a variable, which the program then prints. */
  private record Marker(Format format, Wrapper.Use use, String digit) implements Instrument {
    @Override
    public List<Format> formats() {
      return List.of(format);
    }

    @Override
    public List<String> sources() {
      return List.of("mark");
    }

    @Override
    public List<String> buildArguments(Case wanted, Settings settings) {
      return List.of(digit);
    }

    @Override
    public List<Wrapper> wrappers(Settings settings, Folders folders) {
      return List.of(
          new Wrapper("the marker", use, "mark", Map.of("UNIT", "it's 1"), unused -> false));
    }
  }

  @Test
  void wrappersFormOneChainInTheirOrderAndAnUntimedOneHasOneLaunchOfItsOwn() throws IOException {
    project.write("scenarios/s/rank", "echo \"$MARKS $UNIT\" >>\"$1/launches\"; echo n=$MARKS");
    String scenario =
        """
        command: env -i "$RANKSUM_WRAP" "$RANKSUM_WRAP" sh rank {{ source_dir }}; printf 'a,b\\n2,1\\n' >t.csv; echo '{"c":1}' >t.json
        collect:
          - {format: regex, pattern: 'n=(?<value>.+)'}
          - {format: json, files: t.json}
          - {format: csv, files: t.csv}
        """;
    List<Instrument> markers =
        List.of(
            new Marker(new CsvFormat(), Wrapper.Use.EVERY_REPETITION, "1"),
            new Marker(new JsonFormat(), Wrapper.Use.EVERY_REPETITION, "2"),
            new Marker(new RegexFormat(), Wrapper.Use.OWN_LAUNCH, "3"));
    try (Side side = open(new SideFactory(runtimes, Archive.IN_PLACE, markers), "own", scenario);
        MachineLease allocation = MachineLease.of(side.build(news -> {}), Optional.empty())) {
      Repeater own = allocation.own();
      Link alone = own.untimed(Wrapper.Use.OWN_LAUNCH).get(0);
      for (int repetition = 1; repetition <= 2; repetition++) {
        assertThat(own.launchUntimed(alone, 1).get(0).readings().get(0).value()).isEqualTo(3);
        assertThat(own.measure(repetition).samples())
            .map(Sample::source)
            .containsExactly("json", "csv", "wall");
      }
    }
    assertThat(project.read("launches")).isEqualTo("3 it's 1\n12 it's 1\n12 it's 1\n");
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
