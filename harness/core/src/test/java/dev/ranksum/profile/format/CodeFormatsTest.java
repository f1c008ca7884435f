package dev.ranksum.profile.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.ExitCode;
import dev.ranksum.testing.Rows;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class CodeFormatsTest {
  @Provide
  Arbitrary<Logs> logs() {
    return Combinators.combine(Arbitraries.of(Logs.FORMATS), Arbitraries.longs()).as(Logs::new);
  }

  private static void assertValues(Logs log, String text) throws IOException {
    Rows rows = Rows.of(text);
    log.expected.forEach(
        (key, value) ->
            assertThat(rows.get(key)).as(key).isCloseTo(value, within(1e-12 * Math.abs(value))));
  }

  private static void assertRightOrRefused(Logs log, String harmed) throws IOException {
    Map<String, Double> whole = Rows.of(log.text(), "format=" + log.format).values;
    try {
      Rows.of(harmed, "format=" + log.format)
          .values
          .forEach(
              (key, value) ->
                  assertThat(whole.getOrDefault(key, value)).as(harmed).isEqualTo(value));
    } catch (CaseFailure refusal) {
      assertThat(refusal).hasMessageContaining(".txt:");
    }
  }

  @Property(seed = "1", tries = 150)
  void whatIsWrittenIsRecognisedAndReadBack(@ForAll("logs") Logs log) throws IOException {
    assertValues(log, log.text());
  }

  @Property(seed = "2", tries = 60)
  void chatterTagsAndLineEndsDoNotMatter(@ForAll("logs") Logs log, @ForAll boolean tagged)
      throws IOException {
    String chatter = "srun: job 4711 queued\n";
    String text = tagged ? log.text().replaceAll("(?m)^", "[1,0]<stdout>:") : log.text();
    assertValues(log, "\uFEFF" + (chatter + text + chatter).replace("\n", "\r\n"));
  }

  @Property(seed = "3", tries = 400)
  void aFileThatIsCutGivesRightValuesOrAnError(@ForAll("logs") Logs log, @ForAll long place)
      throws IOException {
    assertRightOrRefused(
        log, log.text().substring(0, new Random(place).nextInt(log.text().length())));
  }

  @Property(seed = "4", tries = 400)
  void aDamagedDigitGivesRightValuesOrAnError(@ForAll("logs") Logs log, @ForAll long place)
      throws IOException {
    StringBuilder text = new StringBuilder(log.text());
    // No reader can know that the name of a benchmark, such as fft/8, is not the one that was
    // meant.
    int[] digits =
        IntStream.range(0, text.length())
            .filter(i -> Character.isDigit(text.charAt(i)) && text.charAt(i - 1) != '/')
            .toArray();
    text.setCharAt(digits[new Random(place).nextInt(digits.length)], '\uFFFD');
    assertRightOrRefused(log, text.toString());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "stream",
        "babelstream",
        "hpcg",
        "mdtest",
        "nccl",
        "gbench",
        "gbench-json",
        "gromacs",
        "cp2k",
        "espresso",
        "openfoam"
      })
  void aSecondRunIsNoRepeatOfTheFirst(String kind) throws IOException {
    Logs first = new Logs(kind, 1);
    Logs second = new Logs(kind, 1);
    String both = first.text() + "\n" + second.text();
    assertValues(first, both);
    assertThat(Rows.of(both).values.keySet().stream().filter(key -> key.contains("run=2")))
        .hasSize(Rows.of(second.text()).values.size());
  }

  @ParameterizedTest
  @CsvSource({
    "stream, Solution Validates",
    "babelstream, Mul",
    "hpcg, execution time",
    "mdtest, -- finished",
    "gromacs, Finished mdrun",
    "cp2k, PROGRAM ENDED",
    "espresso, JOB DONE"
  })
  void aGoodRunDoesNotCoverForASecondThatIsCutShort(String kind, String lastLine) {
    Logs log = new Logs(kind, 1);
    String text = log.text();
    int last = text.lastIndexOf('\n', text.indexOf(lastLine));
    for (int cut = text.indexOf('\n'); cut < last; cut = text.indexOf('\n', cut + 1)) {
      String both = text + text.substring(0, cut + 1);
      assertThatThrownBy(() -> Rows.of(both, "format=" + log.format), "%s", both)
          .isInstanceOf(CaseFailure.class)
          .hasMessageMatching("(?s).*\\.txt:\\d+: .*");
    }
  }

  @Test
  void aScenarioFailsOnASecondRunThatIsCutShort(@TempDir Path folder) throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write("s.txt", new Logs("stream", 1).text() + "STREAM version $Revision: 5.10 $\n");
    project.scenario("s", "command: cat {{ source_dir }}/s.txt\ncollect: {format: stream}");
    project.ranksum("run").expect(ExitCode.FAILED, "no line matches its end");
  }

  @Test
  void copiesOfStreamMayAllStartBeforeOneEnds() throws IOException {
    Logs log = new Logs("stream", 1);
    String[] parts = log.text().split("(?=Function)", -1);
    assertValues(log, parts[0].repeat(2) + parts[1].repeat(2));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      stream      | Solution Validates     | Failed Validation on array a[]                  | sign of failure
      babelstream | Function               | Validation failed on a[]~Function               | sign of failure
      hpcg        | Result=PASSED          | Result=FAILED                                   | sign of failure
      hpcg        | is VALID               | is INVALID                                      | sign of failure
      mdtest      | 2 tasks                | WARNING: unable to create file f.0~2 tasks      | sign of failure
      nccl        | 0 OK                   | 3 FAILED                                        | out of bounds
      nccl        | '  0~'                 | '  12~'                                         | wrong values
      nccl        | (us)                   | (ms)                                            | does not know this layout
      nccl        | '# Out'                | gpu1: Test NCCL failure common.cu:9~# Out       | has failed
      gromacs     | Finished mdrun         | Fatal error:~Too many LINCS warnings~           | Too many LINCS
      gromacs     | Finished mdrun         | Received the TERM signal                        | GROMACS stopped
      gromacs     | Wall time  Giga-Cycles | G-Cycles Seconds                                | does not know this layout
      cp2k        | run converged          | run NOT converged                               | converged: false
      cp2k        | PROGRAM ENDED AT       | [ABORT]                                         | aborted
      espresso    | has been achieved in   | NOT achieved after                              | converged: false
      espresso    | JOB DONE               | Error in routine cdiaghg (3):~S is singular     | S is singular
      openfoam    | 1e-07                  | nan                                             | not finite
      openfoam    | End                    | --> FOAM FATAL ERROR:                           | OpenFOAM stopped
      """)
  void eachKnowsItsOwnSignsOfFailure(String kind, String good, String bad, String told) {
    Logs log = new Logs(kind, 1);
    String text = log.text().replace(good.replace('~', '\n'), bad.replace('~', '\n'));
    assertThatThrownBy(() -> Rows.of(text, "format=" + log.format))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContaining(told)
        .hasMessageMatching("(?s).*\\.txt:\\d+: .*");
  }

  @Test
  void timersThatAreSwitchedOffAreMissingAndNoGain(@TempDir Path folder) throws IOException {
    Sandbox project = new Sandbox(folder);
    String log = new Logs("cp2k", 1).text();
    project.write("old.txt", log);
    project.write("new.txt", log.replace("SUBROUTINE", ""));
    project.ranksum("compare", "old.txt", "new.txt").expect(ExitCode.FAILED, "CP2K time");
  }

  @Test
  void gromacsMayMinimiseOrReportItsLoadRightAfterTheEnergies() throws IOException {
    Logs log = new Logs("gromacs", 1);
    assertValues(
        log,
        log.text().replace("\n\n   Energies", "\nDD  step 9 load imb.: force 3.0%\n   Energies"));
    Rows rows =
        Rows.of(log.text().replaceFirst("\\(ns/day.*\n.*", "(steps/hour)\nPerformance: 1250.5"));
    assertThat(rows.get("Performance|||rate")).isEqualTo(1250.5);
  }

  @Test
  void cp2kCountsAnEarlierLoopThatHasNotConverged() throws IOException {
    String earlier =
        "*** SCF run NOT converged ***\nENERGY| Total FORCE_EVAL ( QS ) energy (a.u.): -1.5\n";
    Logs log = new Logs("cp2k", 1);
    String text = log.text().replace("  *** SCF run", earlier + "*** SCF run");
    assertValues(log, text);
    assertThat(Rows.of(text).get("SCF|||unconverged")).isEqualTo(1);
  }

  @Test
  void aRunNeedNotConvergeIfTheCollectorSaysSo() throws IOException {
    Logs log = new Logs("espresso", 1);
    String text = log.text().replace("has been achieved in", "NOT achieved after");
    assertThat(Rows.of(text, "converged=false").get("SCF|||iterations"))
        .isEqualTo(log.expected.get("SCF|||iterations"));
  }

  @Test
  void aFailedBenchmarkIsShownButFailsAComparison(@TempDir Path folder) throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write(
        "b.txt", new Logs("gbench", 1).text() + "on_gpu/8   ERROR OCCURRED: 'no device'\n");
    project.ranksum("show", "b.txt").expect(ExitCode.OK, "real_time", "no device", "fails on this");
    assertThat(project.ranksum("compare", "b.txt", "b.txt").exitCode()).isNotZero();
    project.ranksum("compare", "b.txt", "b.txt", "--ignore", "on_gpu*").expect(ExitCode.OK);
    project.scenario("b", "command: cat {{ source_dir }}/b.txt\ncollect: {format: gbench}");
    project.ranksum("run").expect(ExitCode.FAILED, "reports an error", "no device");
  }

  @Test
  void ofStatisticsAloneTheMedianIsRead() throws IOException {
    Rows rows =
        Rows.of(
            """
            Benchmark        Time      CPU   Iterations
            sort/8_mean     12.0 ms  11.0 ms   5
            sort/8_median   10.0 ms  9.00 ms   5
            sort/8_stddev   3.00 ms  3.00 ms   5
            sort/8_cv       25.0 %   27.3 %    5
            sort/8_max      17.0 ms  16.0 ms   5
            sort/8_big      20.0 ms  19.0 ms   35
            """);
    assertThat(rows.values)
        .hasSize(4)
        .containsEntry("sort/8|||real_time", 0.01)
        .containsEntry("sort/8_big|||real_time", 0.02);
  }

  @Test
  void ofOpenfoamsProfilesEachRanksLastCounts(@TempDir Path folder) throws IOException {
    String timer =
        "t\n{\nid %d;\nparentId %d;\ndescription \"%s\";\ncalls 2;\ntotalTime %d;\nchildTime %d;\n}\n";
    Sandbox files = new Sandbox(folder);
    for (int rank = 0; rank < 2; rank++) {
      for (int time : List.of(9, 10)) {
        files.write(
            "processor" + rank + "/" + time + "/uniform/profiling",
            "object profiling;\nprofiling\n{\n"
                + timer.formatted(1, 0, "time.run() cavityprocessor" + rank, time + rank, 6)
                + timer.formatted(2, 1, "solve", 6, 4)
                + timer.formatted(3, 2, "solve", 4, 0)
                + "}\n");
      }
    }
    assertThat(Rows.read(folder).values)
        .containsEntry("time.run()||1|time", 5.0)
        .containsEntry("solve||0|time", 6.0)
        .containsEntry("solve||0|time_inclusive", 6.0);
    Files.delete(folder.resolve("processor1/10/uniform/profiling"));
    assertThatThrownBy(() -> Rows.read(folder))
        .hasMessageContaining("other ranks have a later profile");
  }
}
