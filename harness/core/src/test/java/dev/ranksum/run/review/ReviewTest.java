package dev.ranksum.run.review;

import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pull requests, with real git, and what their reviewer is told. */
class ReviewTest {
  private static final String FILE = "scenarios/s/s.scenario.yaml";
  private static final String SCENARIO =
      """
      tags: [quick]
      matrix: {n: [1, 2]}
      command: cat out.txt
      repetitions: 1
      checks: [{stdout: energy}]
      collect:
        - {format: regex, pattern: '(?<measure>energy|drift) = (?<value>\\S+)', kind: result, same_across: n}
        - {format: regex, pattern: '(?<measure>steps) = (?<value>\\S+)', kind: exact}
      tolerances:
        - {measure: energy, band: 1%}
      expect:
        - {measure: drift, above: 0, below: 0.5}
      """;

  @TempDir static Path template;
  private Sandbox project;

  @BeforeAll
  static void approveOnMain() throws Exception {
    Sandbox main = new Sandbox(template);
    main.scenario("s", SCENARIO);
    main.write("scenarios/s/out.txt", "energy = 10383\ndrift = 0.25\nsteps = 10\n");
    main.write(
        "scenarios/other/other.scenario.yaml",
        "tags: [quick]\ncommand: echo 1\nrepetitions: 1\ncollect: {format: regex, pattern: '(?<value>1)', kind: exact}");
    main.write(".gitignore", "reports/\n");
    main.git("init", "-b", "main");
    main.runAndApprove();
    main.commit();
    main.git("checkout", "-b", "change");
  }

  @BeforeEach
  void branchOff(@TempDir Path folder) throws Exception {
    project = new Sandbox(folder);
    project.shell("cp -a '" + template + "/.' .");
  }

  private Sandbox.Result review() {
    return project.ranksum("run", "--against", "main", "--tag", "quick", "--fail-on", "weakened");
  }

  @Test
  void anApprovedAnswerIsToldEverywhereWithItsReason() throws Exception {
    project.replace("scenarios/s/out.txt", "10383", "25000");
    project.ranksum("run").expect(REGRESSED);
    project.ranksum("approve", "--reason", "new <b>units</b>").expect(OK);
    project.commit();
    String told = "s[n=1], s[n=2]: main energy 10383 -> 25000 (+141 %); reason: new <b>units</b>";
    assertThat(review().expect(OK, "approved     " + told).output())
        .doesNotContain("Nothing got worse");
    assertThat(project.read("reports/latest/summary.md"))
        .contains("**approved**", "10383 -\\> 25000", "new &lt;b\\>units")
        .doesNotContain("Nothing got worse");
    project.ranksum("report", "reports/latest/results.json").expect(OK);
    assertThat(project.read("reports/latest/index.html"))
        .contains("10383 -&gt; 25000", "new &lt;b&gt;units");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
      band: 1%          | band: 5%                                        | main energy: tolerance 1 % -> 5 %
      band: 1%          | band: 1%, absolute: 500                         | main energy: tolerance 1 % -> 1 % or 500
      tolerances:       | tolerances:~  - {kind: exact, band: 50%}        | main steps: tolerance 0 % -> 50 %
      tolerances:       | tolerances:~  - {measure: steps, gate: false}   | main steps: no longer gated
      below: 0.5        | below: 0.7                                      | main drift: limit below 0.5 -> below 0.7
      `above: 0, `      | ``                                              | main drift: limit above 0
      `, same_across: n`| ``                                              | main energy: no longer held equal across n
      kind: exact       | kind: exact, portable: false                    | main steps: the baseline holds on one testbed only
      [{stdout: energy}]| []                                              | the check stdout: "energy"
      [quick]           | [slow]                                          | no longer among those that this run chooses
      repetitions: 1    | repetitions: 1~requires: no-such-tool           | skipped, since it now needs no-such-tool
      """)
  void eachWayToWeakenAGateFails(String old, String fresh, String told) throws IOException {
    project.replace(FILE, old, fresh.replace("~", "\n"));
    review().expect(FAIL_ON, told, "--fail-on weakened");
    assertThat(project.read("reports/latest/junit.xml")).contains("--fail-on weakened");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      band: 1%   | band: 0.1%
      band: 1%   | band: 1%, absolute: 1
      below: 0.5 | below: 0.3
      [1, 2]     | [1, 2, 3]
      """)
  void aStricterGateIsNotTold(String old, String fresh) throws IOException {
    project.replace(FILE, old, fresh);
    assertThat(review().expect(OK).output()).doesNotContain("did to the gates");
  }

  @Test
  void aScenarioThatIsRenamedAndPrunedIsGoneUnlessItSaysWhatItWas() throws Exception {
    project.git("mv", FILE, "scenarios/s/t.scenario.yaml");
    project.ranksum("run");
    project.ranksum("approve", "--prune").expect(OK);
    review().expect(FAIL_ON, "gone         s[n=1], s[n=2]: the scenario s;", "was: s");
    project.ranksum("run", "--against", "main").expect(OK, "weakened 1 gate");
    project.write("scenarios/s/t.scenario.yaml", "was: s\n" + SCENARIO);
    assertThat(review().expect(OK).output()).doesNotContain("did to the gates");
  }

  @Test
  void aPrunedMetricAndItsCollectorAreGone() throws IOException {
    project.write(FILE, SCENARIO.replaceFirst(".*steps.*\n", ""));
    project.ranksum("run");
    project.ranksum("approve", "--prune").expect(OK);
    review()
        .expect(
            FAIL_ON,
            "main steps: the baseline is deleted",
            "the regex collector of \"(?<measure>steps)");
  }

  @Test
  void aBaselineThatWasEditedByHandIsToldAsThat() throws Exception {
    project.shell("sed -i s/10383/25000/ scenarios/s/out.txt baselines/portable/s.*");
    review().expect(OK, "10383 -> 25000 (+141 %); edited, and not approved");
  }

  @Test
  void whatMainDidSinceTheBranchIsNotTheChangesDoing() throws Exception {
    project.git("checkout", "main");
    project.replace(FILE, "band: 1%", "band: 0.5%");
    project.scenario("later", "tags: [quick]\ncommand: 'true'\nrepetitions: 1");
    project.commit();
    project.git("checkout", "change");
    assertThat(review().expect(OK).output()).doesNotContain("did to the gates");
  }

  @Test
  void withoutABaseTheOptionSaysThatItHasNoEffect() {
    project.ranksum("run", "--fail-on", "weakened").expect(OK, "no effect without --against");
  }

  @Test
  void aRedCaseNamesTheInputsRecipeAndCommitsSinceItsBaselineAndItsCauseIsToldOnce()
      throws Exception {
    String approved = project.git("rev-parse", "HEAD").substring(0, 12);
    project.replace("scenarios/s/out.txt", "steps = 10", "steps = 30");
    project.commit();
    project.replace(FILE, "cat out.txt", "cat ./out.txt");
    project.commit();
    String since =
        "since its baseline (2 commits, "
            + approved
            + ".."
            + project.git("rev-parse", "HEAD").substring(0, 12)
            + "): changed input scenarios/s/out.txt; command \"cat out.txt\" -> \"cat ./out.txt\"";
    project.ranksum("run").expect(REGRESSED, since, "s[n=2]: likewise, main steps 10 -> 30");
    assertThat(project.read("reports/latest/summary.md"))
        .containsOnlyOnce("**regressed**")
        .contains("main steps in 2 cases", "changed input scenarios/s/out.txt");
    assertThat(project.read("reports/latest/index.html"))
        .containsOnlyOnce("<article")
        .contains("changed input scenarios/s/out.txt");
    assertThat(project.read("reports/latest/cases/s.n=2.html"))
        .contains("changed input scenarios/s/out.txt");
  }

  @Test
  void gitLabIsToldEachLineFromTheTopOfTheRepository() throws Exception {
    project.shell("git checkout -q main; mkdir tests; git mv scenarios baselines tests");
    project.commit();
    project.replace("tests/" + FILE, "band: 1%", "band: 5%");
    project.replace("tests/scenarios/s/out.txt", "0.25", "0.75");
    Sandbox inner = new Sandbox(project.root.resolve("tests"));
    inner.ranksum("run", "--against", "main").expect(REGRESSED);
    assertThat(new ObjectMapper().readTree(inner.read("reports/latest/code-quality.json")))
        .extracting(
            issue ->
                issue.get("severity").asText()
                    + " "
                    + issue.at("/location/path").asText()
                    + ":"
                    + issue.at("/location/lines/begin"))
        .containsExactly("major tests/" + FILE + ":12", "minor tests/" + FILE + ":10");
  }
}
