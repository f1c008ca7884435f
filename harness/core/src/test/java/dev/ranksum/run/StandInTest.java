package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.ExitCode;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A gate whose reference does not fit is judged by another, or else the run does not pass. */
class StandInTest {
  private static final String FILE = "scenarios/s/s.scenario.yaml";
  private static final String ANSWER =
      "collect: {format: regex, pattern: 'v = (?<value>.+)', measure: v, kind: result}\n";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    project = new Sandbox(folder);
    project.write(".gitignore", "reports/\napp\n");
    project.git("init", "-b", "main");
  }

  private void approveWork() throws Exception {
    Tools.require("valgrind");
    project.write(
        "scenarios/s/w.c",
        "volatile int s; int main(void) { for (int i = 0; i < 900000; i++) s += i; return 0; }");
    project.scenario(
        "s", "build: cc -O1 -g -o w w.c\ncommand: ./w\ncollect: {format: work, cache: false}");
    project.runAndApprove();
    project.shell("sed -i 's/Valgrind [0-9.]*/Valgrind 1.0/' baselines/portable/s.json");
  }

  @Test
  void workFromOtherToolsIsHeldToTheApprovedCommit() throws Exception {
    approveWork();
    project
        .ranksum("run")
        .expect(
            FAIL_ON,
            "cannot be counted again",
            "or approve this run",
            "a gate could not be judged");
    assertThat(project.read("reports/latest/junit.xml")).contains("<failure");

    project.commit();
    project.ranksum("run").expect(OK, "passed");
    project.replace("scenarios/s/w.c", "900000", "1000000");
    project.commit();
    project
        .ranksum("run")
        .expect(REGRESSED, "application instructions +11 %", "main (w.c:1)", "counted again");

    project.ranksum("approve").expect(OK);
    assertThat(project.ranksum("run").expect(OK).output()).doesNotContain("today's tools");
  }

  @Test
  void workFromOtherToolsIsHeldToTheBase() throws Exception {
    approveWork();
    project.commit();
    project.replace("scenarios/s/w.c", "900000", "9000000");
    project.replace(FILE, "-O1", "-O1 -static");

    assertThat(
            project
                .ranksum("run", "--against", "main")
                .expect(REGRESSED, "application instructions")
                .output())
        .doesNotContain("defines it otherwise");
    project.ranksum("approve").expect(OK);
    project.ranksum("run", "--against", "main").expect(OK);
  }

  @Test
  void aTimingFromAnotherTestbedIsHeldToTheApprovedCode() throws Exception {
    project.write("scenarios/s/out.txt", "time = 1.000\n");
    project.scenario(
        "s",
        "command: cat out.txt\ncollect: {format: regex, pattern: 'time = (?<value>.+)', measure: time, unit: s}");
    project.runAndApprove("--testbed", "old");
    project.commit();
    project.write("scenarios/s/out.txt", "time = 1.001\n");
    project.ranksum("run", "--testbed", "next").expect(OK, "no baseline yet on the testbed next");

    project.write("scenarios/s/out.txt", "time = 2.000\n");
    project
        .ranksum("run", "--testbed", "next")
        .expect(REGRESSED, "main time 1 s -> 2 s", "approved on old");
    project.ranksum("approve").expect(OK);
    project.ranksum("run", "--testbed", "next").expect(OK, "passed");
  }

  @Test
  void aBaseThatCannotRunNeedsABaseline() throws Exception {
    project.scenario("s", "build: exit 1\ncommand: echo v = 1.5\n" + ANSWER);
    project.commit();
    project.replace(FILE, "exit 1", "exit 0");

    project
        .ranksum("run", "--against", "main")
        .expect(
            FAIL_ON, "nothing holds main v, since the base cannot be run", "could not be judged");
    project.ranksum("report", "reports/latest/results.json").expect(OK);
    assertThat(project.read("reports/latest/junit.xml"))
        .contains("<failure", "nothing holds main v");
    project.ranksum("approve").expect(OK);
    project.ranksum("run", "--against", "main").expect(OK, "stored baseline alone");
  }

  @ParameterizedTest
  @CsvSource({"exit 1, the base cannot be run", "exit 0, both sides ran today's"})
  void anEfficiencyThatIsTheOnlyGateNeedsABaseline(String build, String why) throws Exception {
    project.scenario(
        "s",
        "build: "
            + build
            +
"""

command: ./app
ranks: [1, 2]
scaling: strong
collect: {format: regex, pattern: 'time = (?<value>.+)', measure: time, unit: s}
tolerances: [{measure: time, gate: false}]
""");
    project.commit();
    project.replace(FILE, build, "exit 0");
    project.write("scenarios/s/app", "#!/bin/sh\necho time = 1.000\n").toFile().setExecutable(true);

    project
        .ranksum("run", "--against", "main")
        .expect(FAIL_ON, "nothing holds main efficiency", why);
    project.runAndApprove();
    project.ranksum("run", "--against", "main").expect(OK);
  }

  @Test
  void aNewScenarioAndANewCollectorNeedNone() throws Exception {
    project.scenario("s", "command: echo v = 1.5\n" + ANSWER);
    project.commit();
    project.scenario(
        "s",
        "command: echo v = 1.5; echo w = 2\n"
            + ANSWER.replace("collect: ", "collect:\n- ")
            + "- {format: regex, pattern: 'w = (?<value>.+)', kind: exact}");
    project.write("tool.sh", "echo v = 3");
    project.scenario("added", "command: sh {{ source_dir }}/tool.sh\n" + ANSWER);

    project
        .ranksum("run", "--against", "main")
        .expect(OK, "s: 1 metric within tolerance, 1 with no baseline");
  }

  @Test
  void aProgramThatBothSidesShareNeedsABaseline() throws Exception {
    project.scenario("s", "command: ./app\n" + ANSWER);
    project.commit();
    project.write("scenarios/s/app", "#!/bin/sh\necho v = 1.5\n").toFile().setExecutable(true);

    project
        .ranksum("run", "--against", "main")
        .expect(FAIL_ON, "both sides ran today's scenarios/s/app");
    project.runAndApprove();
    project.ranksum("run", "--against", "main").expect(OK);
  }

  @ParameterizedTest
  @CsvSource({
    "scenarios/s/data.txt, true, BAD_INPUT",
    "scenarios/s/new.txt, false, BAD_INPUT",
    "src/model.c, true, BAD_INPUT",
    "job.log, false, OK",
    "scenarios/s/app, false, OK"
  })
  void shardsThatRanOtherSourcesAreNotJoined(String file, boolean tracked, ExitCode joined)
      throws Exception {
    project.scenario("s", "matrix: {n: [1, 2]}\ncommand: echo v = 1.5\n" + ANSWER);
    if (tracked) {
      project.write(file, "committed");
    }
    project.commit();
    for (String shard : List.of("1", "2")) {
      project.write(file, "edit " + shard);
      project.ranksum("run", "--shard", shard + "/2", "--output", "shards/" + shard).expect(OK);
    }

    project
        .ranksum("report", "shards")
        .expect(joined, joined == OK ? "2 cases" : "different contents in " + file);
  }

  @Test
  void anOldBinaryAmongTheInputsIsBuiltAgainAsByHand() throws Exception {
    Tools.require("make");
    project.scenario("s", "build: make\ncommand: sh app\n" + ANSWER);
    project.write("scenarios/s/Makefile", "app: source\n\tcp source app\n");
    project.write("scenarios/s/app", "echo v = 1.5");
    project.shell("touch -d '1 hour ago' scenarios/s/app");
    project.write("scenarios/s/source", "echo v = 2.5");
    project.ranksum("run").expect(OK);

    assertThat(project.metric("s", "main", "v").get("current").asDouble()).isEqualTo(2.5);
  }

  @Test
  void laterShardsMustAgreeOnAFileThatTheFirstLacks() throws Exception {
    project.scenario(
        "s", "matrix: {n: [1, 2, 3]}\ncommand: ls {{ source_dir }}; echo v = 1.5\n" + ANSWER);
    project.commit();
    for (String shard : List.of("1", "2", "3")) {
      project.ranksum("run", "--shard", shard + "/3", "--output", "shards/" + shard).expect(OK);
      project.write("model.c", "edit " + shard);
    }

    project.ranksum("report", "shards").expect(ExitCode.BAD_INPUT, "different contents in model.c");
  }
}
