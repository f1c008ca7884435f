package dev.ranksum.collect;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.ExitCode;
import dev.ranksum.scenario.NamedFormats;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NamedFormatsTest {
  private static final String OUTPUT =
      """
      tide 2.1
      Phase       Calls   Bytes
      halo           40    4096
      gather          2     512

      mass = 12.625
      converged
      """;

  private static final String SETTINGS =
      """
      formats:
        tide:
          mark: '^tide \\d'
          collect:
            - {format: table, start: '^Phase', values: [calls, bytes]}
            - {format: regex, pattern: 'mass = (?<mass>\\S+)', kind: result}
          checks: [{stdout: converged}, {absent: NaN}]
      """;

  @TempDir Path folder;
  private Sandbox project;

  @BeforeEach
  void writeProject() throws IOException {
    project = new Sandbox(folder);
    project.write("ranksum.yaml", SETTINGS);
    project.write("out.txt", OUTPUT);
    project.scenario(
        "bay",
        "command: cat {{ source_dir }}/out.txt\nwarmup: 0\nrepetitions: 1\ncollect: {format: tide}");
  }

  @Test
  void aScenarioGetsItsCollectorsAndItsChecks() throws IOException {
    project.runAndApprove();
    project.replace("out.txt", "40 ", "41 ");
    project.ranksum("run").expect(ExitCode.REGRESSED, "halo calls 40 -> 41");
    project.replace("out.txt", "converged", "stalled");
    project.ranksum("run").expect(ExitCode.FAILED, "check failed", "converged");
  }

  @Test
  void itsChecksFollowItToAFileAndStillSeeStandardError() throws IOException {
    String scenario =
        "warmup: 0\nrepetitions: 1\ncollect: {format: tide, files: a.log}\ncommand: cp {{ source_dir }}/out.txt a.log";
    project.scenario("bay", scenario);
    project.ranksum("run").expect(ExitCode.OK);
    project.scenario("bay", scenario + "; echo NaN >&2");
    project.ranksum("run").expect(ExitCode.FAILED, "must be absent");
  }

  @Test
  void showKnowsItByItsMarkOrItsName() throws IOException {
    project.ranksum("show", "out.txt").expect(ExitCode.OK, "tide: 1 file", "gather", "12.625");
    project.replace("out.txt", "tide 2.1", "NaN");
    project
        .ranksum("show", "out.txt", "--format", "tide")
        .expect(ExitCode.BAD_INPUT, "out.txt:1:", "sign of failure");
  }

  @Test
  void twoOfItsCollectorsCannotGiveOneMetric() throws IOException {
    project.replace(
        "ranksum.yaml",
        "(?<mass>\\S+)', kind: result",
        "(?<calls>\\S+)', kind: exact, region: halo");
    project.ranksum("show", "out.txt").expect(ExitCode.BAD_INPUT, "halo calls", "collected twice");
  }

  @Test
  void aPlainListMayMixCollectorsAndChecks() throws IOException {
    project.write(
        "ranksum.yaml", "formats: {tide: [{format: table, start: ^Phase}, {stdout: settled}]}");
    project.ranksum("run").expect(ExitCode.FAILED, "settled");
  }

  @Test
  void anEditOfItIsAnEditOfTheGates() throws Exception {
    project.git("init", "-q");
    project.runAndApprove();
    project.commit();
    project.replace("ranksum.yaml", "[calls, bytes]", "[calls, bytes], ungated: bytes");
    project.replace("ranksum.yaml", ", {absent: NaN}", "");
    project
        .ranksum("run", "--against", "HEAD", "--fail-on", "weakened")
        .expect(ExitCode.FAIL_ON, "bytes: no longer gated", "the check absent: \"NaN\"");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      formats: {tide: [{format: tide}]}                | part of itself
      formats: {tide: [{stdout: a}]}                   | has no collector
      formats: {tide: {colect: []}}                    | Did you mean "collect"
      formats: {tide: [{format: table}]}               | "start" is missing
      formats: {stream: [{format: table, start: a}]}   | already
      """)
  void aMistakeInItHasItsPlace(String settings, String told) throws IOException {
    project.write("ranksum.yaml", settings);
    project.ranksum("list").expect(ExitCode.BAD_INPUT, "ranksum.yaml:1:", told);
  }

  @Test
  void aShippedFormatWorksAsAProjectsOwn() throws IOException {
    String shipped = Resource.text(NamedFormats.class, "formats/stream.yaml");
    project.write("ranksum.yaml", "formats:\n" + shipped.replaceFirst("stream", "tide").indent(2));
    project.write("out.txt", "Function MB/s Min (sec) Max Average\nDot 12.5 1 1 1\n");
    project.ranksum("run").expect(ExitCode.OK);
    assertThat(project.metric("bay", "Dot", "bandwidth").toString()).contains("B/s");
  }

  @Test
  void anAnswerIsSuggestedBeforeTheParametersThatPrecedeIt() throws IOException {
    StringBuilder log = new StringBuilder();
    for (char name = 'a'; name <= 'z'; name++) {
      log.append("size ").append(name).append(" = 5\n");
    }
    project.write("new.txt", log + "Final Origin Energy = 3.245955e+04\n");
    project.ranksum("show", "new.txt").expect(ExitCode.BAD_INPUT, "region: 'Final Origin Energy'");
  }

  @Test
  void whatShowSuggestsForAnUnknownFileReadsIt() throws IOException {
    project.write(
        "new.txt",
        """
        step 1: residual = 0.5
        step 2: residual = 1.25e-3
        Size   Latency (us)
        8      1.5
        64     2.5
        Elapsed (it's all) time: 250ms
        Solve = 7.5 (s)
        Speed 12.5 MB/s, energy = -3.125
        """);
    String said =
        project.ranksum("show", "new.txt").expect(ExitCode.BAD_INPUT, "in no format").output();
    project.write(
        "ranksum.yaml",
        "formats:\n  tide:\n" + said.substring(said.indexOf("collect:\n")).indent(4));
    project
        .ranksum("show", "new.txt", "--format", "tide")
        .expect(
            ExitCode.OK, "size=64", "2.5 us", "250 ms", "7.5 s", "12.5 MB/s", "0.00125", "-3.125");
  }
}
