package dev.ranksum.cli;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a process of its own can show: its heap, its locale, and being killed. */
class ProcessIT {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @Test
  void aGigabyteOfOutputDoesNotFillTheHeapOrTheReport() throws Exception {
    project.scenario(
        "s",
        """
        repetitions: 1
        command: yes $(seq -s - 300) | head -c 1000000000; echo; echo x = 5
        collect: [{format: regex, pattern: '^x = (?<value>.*)', kind: exact}]
        """);
    Sandbox.finish(project.process(List.of("-Xmx64m"), "run")).expect(OK);
    assertThat(project.metric("s", "main", "value").get("current").asInt()).isEqualTo(5);
    assertThat(Files.size(project.root.resolve("reports/latest/logs/s.log")))
        .isLessThan(10_000_000);
  }

  @Test
  void thePlatformDoesNotLogAMistakeThatTheTerminalShows() throws Exception {
    project.printing("good", "exact", "x = 1");
    project.scenario("bad", "comand: x");
    assertThat(
            Sandbox.finish(project.process(List.of(), "run"))
                .expect(BAD_INPUT, "comand", "1 new")
                .output())
        .doesNotContain("TestEngine");
  }

  @ParameterizedTest
  @CsvSource({"de,DE", "tr,TR", "ar,EG"})
  void theLocaleChangesNoOutput(String language, String country) throws Exception {
    List<String> locale =
        List.of(
            "-Duser.language=" + language, "-Duser.country=" + country, "-Dfile.encoding=US-ASCII");
    project.printing("s", "TIMED", "time = 1234.5");
    Sandbox.finish(project.process(locale, "run")).expect(OK);
    Sandbox.finish(project.process(locale, "approve")).expect(OK);
    project.write("scenarios/s/out.txt", "time = 2.4691");
    Sandbox.finish(project.process(locale, "run")).expect(OK, "1230 s -> 2.47 s", "improved");
    project.ranksum("report", "--output", "english").expect(OK);
    for (String file :
        List.of("index.html", "cases/s.html", "junit.xml", "summary.md", "results.json")) {
      assertThat(project.read("reports/latest/" + file)).isEqualTo(project.read("english/" + file));
    }
  }

  @Test
  void anApprovalThatIsKilledLeavesEachFileOldOrNewAndCanBeFinished() throws Exception {
    project.scenario(
        "s",
        "matrix: {n: "
            + IntStream.range(100, 400).boxed().toList()
            + "}\nrepetitions: 1\ncommand: echo 1111\ncollect: [{format: regex, pattern: '(?<value>.+)', kind: exact}]");
    project.runAndApprove();
    project.replace("scenarios/s/s.scenario.yaml", "1111", "2222");
    project.ranksum("run").expect(REGRESSED);
    Process approve = project.process(List.of(), "approve").start();
    Tools.await(() -> project.read("baselines/portable/s.n=100.json").contains("\"value\": 2222"));
    approve.destroyForcibly().waitFor();
    project
        .baselines()
        .forEach(
            (file, text) -> {
              if (file.startsWith("portable/s.")) {
                assertThat(text).containsPattern("\"value\": (1111|2222),").endsWith("  }\n}\n");
              }
            });
    project.ranksum("approve").expect(OK);
    project.ranksum("run").expect(OK, "300 passed");
    assertThat(project.baselines().keySet()).allMatch(file -> file.endsWith(".json"));
  }

  @Test
  void twoRunsAtOnceKeepTheirFilesApart() throws Exception {
    project.scenario(
        "s",
        """
        repetitions: 1
        command: |
          echo value > out.csv; echo $WHO >> out.csv; touch {{ source_dir }}/here.$WHO
          until [ -e {{ source_dir }}/here.1 ] && [ -e {{ source_dir }}/here.2 ]; do sleep 0.05; done
          echo run $WHO
        collect: [{format: csv, files: out.csv, kind: exact}]
        """);
    Map<ProcessBuilder, Process> runs = new HashMap<>();
    for (String who : List.of("1", "2")) {
      ProcessBuilder builder = project.process(List.of(), "run");
      builder.environment().put("WHO", who);
      runs.put(builder, builder.start());
    }
    for (Map.Entry<ProcessBuilder, Process> run : runs.entrySet()) {
      Sandbox.finish(run.getKey(), run.getValue()).expect(OK);
    }
    assertThat(project.read("reports/latest/logs/s.log"))
        .contains("run " + project.metric("s", "main", "value").get("current"));
    assertThat(
            Trees.children(project.root.resolve("reports/runs")).stream()
                .filter(Files::isDirectory)
                .map(run -> ResultsFile.read(run).cases().get(0).metrics().get(0).current()))
        .containsExactlyInAnyOrder(1.0, 2.0);
  }

  @Test
  void theSummaryIsAddedToGitHubsOwn() throws Exception {
    project.printing("s", "exact", "x = 1");
    ProcessBuilder run = project.process(List.of(), "run");
    run.environment().put("GITHUB_STEP_SUMMARY", project.write("step.md", "earlier\n").toString());
    Sandbox.finish(run).expect(OK);
    assertThat(project.read("step.md"))
        .isEqualTo("earlier\n\n" + project.read("reports/latest/summary.md"));
  }

  @Test
  void theLauncherWorksThroughALinkFromAnyFolder() throws Exception {
    project.scenario("s", "command: 'true'");
    ProcessBuilder builder = project.process(List.of());
    Sandbox.finish(
            builder.command(
                Files.createSymbolicLink(
                        project.root.resolve("link"), Sandbox.CHECKOUT.resolve("ranksum"))
                    .toString(),
                "list"))
        .expect(OK, "s  local");
  }

  @Test
  void anotherSystemThanLinuxIsToldInOneLine() throws Exception {
    ProcessBuilder launcher =
        project.process(List.of()).command(Sandbox.CHECKOUT.resolve("ranksum").toString(), "init");
    project.write("bin/uname", "#!/bin/sh\necho FreeBSD amd64").toFile().setExecutable(true);
    launcher.environment().put("PATH", project.root.resolve("bin").toString());
    assertThat(Sandbox.finish(launcher).expect(BAD_INPUT, "this is FreeBSD", "WSL").output())
        .hasLineCount(1)
        .isEqualTo(
            Sandbox.finish(project.process(List.of("-Dos.name=FreeBSD"), "init"))
                .expect(BAD_INPUT)
                .output());
  }

  @Test
  void theLauncherArchivesJavasClassesAndDoesWithoutADamagedArchive() throws Exception {
    project.scenario("s", "command: 'true'");
    Path lib = Files.createDirectories(project.root.resolve("install/lib"));
    Path launcher = Files.createDirectories(lib.resolveSibling("bin")).resolve("ranksum");
    Files.copy(Sandbox.CHECKOUT.resolve("ranksum"), launcher);
    Files.copy(
        Sandbox.CHECKOUT.resolve("harness/core/target/ranksum.jar"), lib.resolve("ranksum.jar"));
    ProcessBuilder list = project.process(List.of()).command(launcher.toString(), "list");
    list.environment().put("RANKSUM_JAVA_OPTS", "-Xlog:class+load:file=loaded");

    String output = Sandbox.finish(list).expect(OK, "s  local").output();
    assertThat(project.read("loaded"))
        .contains("dev.ranksum.cli.ListCommand source: shared objects");
    List<Path> files = Trees.children(lib);
    assertThat(files).hasSize(2);

    Files.delete(files.get(0));
    Files.writeString(files.get(0), "damaged");
    assertThat(Sandbox.finish(list).expect(OK).output()).isEqualTo(output);
  }
}
