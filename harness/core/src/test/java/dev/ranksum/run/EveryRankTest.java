package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** A result is held on every rank and thread, in every launch. */
class EveryRankTest {
  private static final String SCENARIO = "scenarios/s/s.scenario.yaml";
  private static final String OUT = "scenarios/s/out.txt";
  private static final String BASELINE = "baselines/portable/s.json";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  /** For lines such as {@code 3=1.5}, or {@code 3.1=1.5} with a thread. */
  private void scenario(String command, String keys, String rest) throws IOException {
    project.scenario(
        "s",
        "command: "
            + command
            + "\ncollect: {format: regex, pattern: '^(?<rank>\\w*)(\\.(?<thread>\\d+))?=(?<value>\\S+)', measure: mass, kind: result"
            + keys
            + "}\n"
            + rest);
  }

  private void print(String file, String lines) throws IOException {
    project.write(file, lines.replace(' ', '\n') + "\n");
  }

  private void printMany(int ranks) throws IOException {
    print(
        OUT,
        IntStream.range(0, ranks)
            .mapToObj(
                rank ->
                    rank
                        + "="
                        + (rank == 50 ? "0.125" : rank >= 60 && rank < 70 ? "9.125" : "4.500"))
            .collect(joining(" ")));
  }

  private void shiftMass() throws IOException {
    project.replace(OUT, "\n2=4.500\n3=4.500", "\n2=3.500\n3=5.500");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0=9 1=2                 | 0=9 1=3                 | on rank 1 it went from 2 to 3
      1=9 4=2                 | 1=9 4=3                 | on rank 4 it went from 2 to 3
      1=9 4=2                 | 1=9                     | some no longer give it
      1=9 4=2                 | =9                      | some no longer give it
      0=9 1=2                 | 0=9 1=2 2=-5            | cannot be paired
      0.0=9 0.1=2 1.0=9       | 0.0=9 0.1=3 1.0=9       | on rank 0, thread 1 it went from 2 to 3
      =2 0=9                  | =3 0=9                  | on the line with no rank it went
      min=1 max=9             | min=2 max=9             | on the line for the min it went
      0=9 1=1.00              | 0=9 1=1.01              | on rank 1 it went from 1 to 1.01
      0=9.1e5 1=1.23456789012 | 0=9.1e5 1=1.23456789013 |
      0.0=9 0.1=9 1.0=2       | 0.0=9 1.0=2 1.1=2       |
      3=7                     | 5=7                     |
      """)
  void theBaselineHoldsEachRankAndThread(String before, String now, String words)
      throws IOException {
    scenario("cat out.txt", "", "repetitions: 1");
    print(OUT, before);
    project.runAndApprove();
    assertThat(project.ranksum("run").expect(OK).output()).doesNotContain("warning");
    print(OUT, now);
    if (words == null) {
      project.ranksum("run").expect(OK);
    } else {
      project.ranksum("run").expect(REGRESSED, words);
      project.ranksum("approve").expect(OK);
      project.ranksum("run").expect(OK);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      0=9 1=2   | 0=9 1=-7        |             | on rank 1 it is -7 here, 2 in s[v=a]
      0=9 1=2   | 0=9 1=2         |             |
      0=9       | 0=9 1=9 2=9     |             |
      =9        | 0=9 1=8         |             | reduce: sum or max
      0=9 1=8   | 0=9             |             | range from 8 to 9
      0=9 1=8   | 0=3 1=9 2=1     | reduce: max |
      0=9 1=8   | 0=3 1=9 2=5     | reduce: sum |
      0=1.00    | 0=1.01          |             | 1.01 here, 1 in
      0=9       | none            | optional: true | s[v=a] has it, and this case does not
      none      | 0=9             | optional: true | this case has it, and s[v=a] does not
      """)
  void casesMustAgreeOnEachRank(String first, String second, String key, String words)
      throws IOException {
    scenario(
        "cat {{ v }}.txt",
        ", same_across: v" + (key == null ? "" : ", " + key),
        "repetitions: 1\nmatrix: {v: [a, b]}");
    print("scenarios/s/a.txt", first);
    print("scenarios/s/b.txt", second);
    if (words == null) {
      project.ranksum("run").expect(OK);
    } else {
      project.ranksum("run").expect(REGRESSED, words);
      project.ranksum("approve").expect(FAILED, "No baseline mends that");
    }
  }

  @Test
  void tenThousandRanksSurviveAnApprovalFromResults() throws IOException {
    scenario("cat out.txt", "", "repetitions: 2");
    printMany(10_000);
    project.ranksum("run").expect(OK);
    project.write("ci/results.json", project.read("reports/latest/results.json"));
    project.ranksum("approve", "--from", "ci/results.json").expect(OK);
    assertThat(project.read(BASELINE)).contains("\"schema_version\": 3").hasSizeLessThan(100_000);
    shiftMass();
    project
        .ranksum("run")
        .expect(REGRESSED, "on rank 2 it went from 4.5 to 3.5, and 1 more value moved");
  }

  @Test
  void theOtherRevisionAndCompareHoldEachOfManyRanks() throws Exception {
    scenario("cat out.txt", "", "repetitions: 1");
    printMany(600);
    project.write("old.csv", "rank,mass\n" + project.read(OUT).replace('=', ','));
    project.git("init");
    project.commit();
    shiftMass();
    project.ranksum("run", "--against", "HEAD").expect(REGRESSED, "on rank 2");
    project.write("new.csv", "rank,mass\n" + project.read(OUT).replace('=', ','));
    project
        .ranksum("compare", "old.csv", "new.csv", "--set", "kind=result")
        .expect(REGRESSED, "on rank 2");
  }

  @Test
  void aBaselineWithOnlyBinsIsJudgedInPartUntilItIsApprovedAgain() throws IOException {
    scenario("cat out.txt", "", "repetitions: 1");
    printMany(600);
    project.runAndApprove();
    project.write(
        BASELINE,
        project
            .read(BASELINE)
            .replaceFirst("(?s)\"each\": \\{.*?},", "")
            .replace("version\": 3", "version\": 2"));
    project.replace(OUT, "\n2=4.500", "\n2=3.500");
    project.ranksum("run").expect(REGRESSED, "the average of ranks 0 to 3");

    printMany(600);
    project.ranksum("run").expect(OK, "judged only in part");
    project.ranksum("approve").expect(OK, "completed main mass");
    assertThat(project.ranksum("run").expect(OK).output()).doesNotContain("warning");
    shiftMass();
    project.ranksum("run").expect(REGRESSED, "on rank 2");
  }

  /** Rank 1 has another value in the twelfth launch alone. */
  private void oneLaunchDiffers(String rest) throws IOException {
    project.write(
        "scenarios/s/go",
        "echo >>$1/n; echo 0=9; [ $(wc -l <$1/n) = 12 ] && echo 1=1.5 || echo 1=2\n");
    scenario("sh go {{ source_dir }}", "", "repetitions: 12\n" + rest);
  }

  @Test
  void aRankThatVariesIsRedFromTheFirstRunAndIsNotApproved() throws IOException {
    oneLaunchDiffers("");
    project
        .ranksum("run")
        .expect(REGRESSED, "on rank 1 it varies between repetitions, from 1.5 to 2");
    project.ranksum("approve").expect(FAILED, "No baseline mends that");
    assertThat(project.baselines()).isEmpty();

    project.write("n", "");
    project.write(SCENARIO, project.read(SCENARIO) + "tolerances: {band: 30%}");
    project.ranksum("run").expect(REGRESSED, "does not name this result");
    project.write("n", "");
    project.replace(SCENARIO, "{band", "{measure: mass, band");
    project.runAndApprove();
  }

  @Test
  void aLimitHoldsOnEachRankOfEachLaunch() throws IOException {
    oneLaunchDiffers(
        "tolerances: {measure: mass, gate: false}\nexpect: {measure: mass, above: 1.75}");
    project.ranksum("run").expect(REGRESSED, "1.5 is not above 1.75");
  }

  @Test
  void aResultThatGainsRanksIsHeldToItsOneValueOnEach() throws IOException {
    String scenario =
        "command: cat out.txt\ncollect: {format: regex, pattern: '(r (?<rank>\\d) )?mass = (?<value>.+)', measure: mass, kind: result}";
    project.scenario("one", scenario);
    project.write("scenarios/one/out.txt", "mass = 9.125\n");
    project.runAndApprove();

    project.write("scenarios/one/out.txt", "r 0 mass = 9.125\nr 1 mass = 9.125\n");
    project.ranksum("run").expect(OK);
    project.write("scenarios/one/out.txt", "r 0 mass = 1.125\nr 1 mass = 9.125\n");
    project.ranksum("run").expect(REGRESSED, "1.125");
  }
}
