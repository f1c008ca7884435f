package dev.ranksum.bisect;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Real repositories, whose programs print a file, so that no verdict depends on the machine's load.
 */
class BisectTest {
  private static final String FIRST_BAD = "first bad commit";
  private static final String SCENARIO = "scenarios/s/s.scenario.yaml";

  private Sandbox project;

  @BeforeEach
  void makeRepository(@TempDir Path folder) throws Exception {
    project = new Sandbox(folder.resolve("project"));
    project.write(".gitignore", "reports/\n");
    project.git("init", "-b", "main");
  }

  private String start(String kind, String lines) throws Exception {
    project.printing("s", kind, lines);
    project.write(
        SCENARIO,
        project.read(SCENARIO)
            + "build: test ! -e broken\nrepetitions: "
            + (kind.equals("timed") ? 3 : 1)
            + "\n");
    return commit();
  }

  private String commit() throws Exception {
    return commit(project);
  }

  private static String commit(Sandbox repository) throws Exception {
    repository.git("add", "--all");
    repository.git(
        "commit", "--no-gpg-sign", "--allow-empty", "--message=Change <b>" + UUID.randomUUID());
    return repository.git("rev-parse", "HEAD").strip();
  }

  private String prints(String lines) throws Exception {
    project.write("scenarios/s/out.txt", lines);
    return commit();
  }

  private String breaks() throws Exception {
    Path marker = project.write("scenarios/s/broken", "");
    String commit = commit();
    Files.delete(marker);
    return commit;
  }

  private static String blamed(String commit) {
    return commit + " is the " + FIRST_BAD;
  }

  private JsonNode data() throws IOException {
    return new ObjectMapper().readTree(project.read("reports/bisect/bisect.json"));
  }

  @Test
  void aCountIsFoundPastABrokenCommitAndAnApprovalAndNothingElseIsTouched() throws Exception {
    String good = start("exact", "x = 10");
    project.runAndApprove();
    commit();
    String broken = breaks();
    commit();
    String culprit = prints("x = 11");
    project.ranksum("run").expect(REGRESSED);
    project.ranksum("approve").expect(OK);
    commit();
    project.write("notes.txt", "not committed");
    String lastRun = project.read("reports/latest/results.json");

    project
        .ranksum("bisect", "s", "--good", good)
        .expect(
            OK,
            blamed(culprit),
            "10 -> 11",
            "unusable " + broken.substring(0, 12),
            "changes in notes.txt");

    assertThat(project.git("status", "--porcelain")).isEqualTo("?? notes.txt\n");
    assertThat(project.read("reports/latest/results.json")).isEqualTo(lastRun);
    assertThat(data().get("first_bad_commit").asText()).isEqualTo(culprit);
    assertThat(project.read("reports/bisect/index.html"))
        .contains(blamed(culprit), "Change &lt;b&gt;", "step-1/cases/s.html")
        .doesNotContain("<b>");
    assertThat(project.read("reports/bisect/step-1/cases/s.html"))
        .contains("11")
        .doesNotContain("ranksum approve");
    project
        .ranksum("approve", "--from", "reports/bisect/step-1")
        .expect(BAD_INPUT, "come from \"bisect\"");
  }

  @Test
  void withNoArgumentsItTakesTheWorstFindingFromTheCommitThatApprovedThatMetric() throws Exception {
    start("exact", "x = 10\ny = 10");
    project.ranksum("bisect").expect(BAD_INPUT, "--good REF");
    project.runAndApprove();
    commit();
    String culprit = prints("x = 20\ny = 10");
    String other = prints("x = 20\ny = 11");
    project.ranksum("run").expect(REGRESSED);
    project.ranksum("approve", "--metric", "main/y").expect(OK);
    commit();
    project.ranksum("run").expect(REGRESSED);
    project.ranksum("bisect").expect(OK, blamed(culprit));
    project.ranksum("bisect", "--good", culprit, "--metric", "y").expect(OK, blamed(other));
    project
        .ranksum("bisect", "--good", culprit, "--metric", "main/z")
        .expect(BAD_INPUT, "matches nothing", "Did you mean");
  }

  @Test
  void aHiddenCulpritIsARange() throws Exception {
    String good = start("result", "x = 1.25");
    String broken = breaks();
    String silent = prints("nothing");
    String after = prints("x = 1.15");
    Sandbox.Result result =
        project.ranksum("bisect", "--good", good).expect(REGRESSED, "one of 3 commits");
    assertThat(result.output()).doesNotContain(FIRST_BAD);
    assertThat(data().at("/steps/0/commits").valueStream().map(JsonNode::asText))
        .containsExactly(broken, silent, after);
    project.ranksum("bisect", "--good", broken).expect(FAILED, "the good commit", "the build");
  }

  @Test
  void aBuildErrorNamesItsFileWithoutTheCheckout() throws Exception {
    start("exact", "x = 10");
    project.replace(
        SCENARIO, "test ! -e broken", "echo {{ source_dir }}/a.c:1:error >&2; test ! -e broken");
    String broken = breaks();
    prints("x = 11");
    project.ranksum("bisect", "s", "--good", broken).expect(FAILED, ": a.c:1:error");
  }

  @Test
  void endsThatDoNotDifferAndAnUncommittedCauseAreSaidToBeSo() throws Exception {
    String good = start("exact", "x = 10");
    project.runAndApprove();
    commit();
    project.ranksum("bisect", "s", "--good", good).expect(BAD_INPUT, "do not differ");
    project.write("scenarios/s/out.txt", "x = 12");
    project.ranksum("run").expect(REGRESSED);
    project.ranksum("bisect").expect(REGRESSED, "not committed", "scenarios/s/out.txt", "10 -> 12");
    project.ranksum("bisect", "--good", "HEAD", "--bad", good).expect(BAD_INPUT, "comes after");
    project.ranksum("bisect", "--good", "mian").expect(BAD_INPUT, "no git revision");
    project.ranksum("bisect", "t", "--good", good).expect(BAD_INPUT, "no case matches");
    project.ranksum("bisect", "--output", "scenarios").expect(BAD_INPUT, "a folder of its own");
  }

  @Test
  void aTimingThatGrewTwiceHasTwoSteps() throws Exception {
    String good = start("timed", "x = 1.000");
    String first = prints("x = 1.300");
    commit();
    String second = prints("x = 1.600");
    project
        .ranksum("bisect", "s", "--good", good)
        .expect(OK, blamed(first), second + " adds a further loss", "2 steps", "1 -> 1.6");
  }

  @Test
  void aBranchThatForkedBeforeTheGoodCommitIsHeldToItsOwnStart() throws Exception {
    start("result", "x = 1.25");
    project.git("checkout", "-b", "side");
    commit();
    project.replace(SCENARIO, "cat out.txt", "sed s/25/75/ out.txt");
    String culprit = commit();
    project.git("checkout", "main");
    String good = prints("x = 2.25");
    project.git("merge", "--no-gpg-sign", "--no-edit", "side");
    String merge = project.git("rev-parse", "HEAD").strip();
    project
        .ranksum("bisect", "s", "--good", good)
        .expect(
            OK,
            blamed(culprit),
            "1.25 -> 1.75",
            "the recipes differ",
            "merged by " + merge.substring(0, 12));
    assertThat(data().at("/steps/0/merge").asText()).isEqualTo(merge);
  }

  @Test
  void aCommitWhoseScenarioIsUnreadableDoesNotRunTodaysAndTakeTheBlame() throws Exception {
    String good = start("exact", "x = 10");
    String recipe = project.read(SCENARIO);
    commit();
    project.write(SCENARIO, "command: [");
    commit();
    project.write(SCENARIO, recipe);
    commit();
    project.replace(SCENARIO, "cat out.txt", "echo x = 11");
    String culprit = commit();
    Sandbox.Result result =
        project
            .ranksum("bisect", "s", "--good", good)
            .expect(OK, blamed(culprit), "would have to borrow");
    assertThat(result.output()).doesNotContain("taken back");
  }

  @Test
  void aSubmoduleIsSearchedTooAlsoWhenTheWorkTreeHasLostIt() throws Exception {
    Sandbox library = new Sandbox(project.root.resolveSibling("library"));
    library.write("out.txt", "x = 10");
    library.git("init", "-b", "main");
    commit(library);
    project.git(
        "-c", "protocol.file.allow=always", "submodule", "add", library.root.toString(), "lib");
    start("exact", "");
    project.replace(SCENARIO, "cat out.txt", "cat {{ source_dir }}/lib/out.txt");
    String good = commit();
    library.write("out.txt", "x = 11");
    String inner = commit(library);
    commit(library);
    project.git("-C", "lib", "pull", "--ff-only", "origin", "main");
    String outer = commit();
    project
        .ranksum("bisect", "s", "--good", good)
        .expect(OK, blamed(outer), "within lib, a loss came with " + inner);
    project.git("rm", "lib");
    commit();
    project.ranksum("bisect", "s", "--good", good, "--bad", outer).expect(OK, blamed(outer), inner);
  }

  @Test
  void aFieldIsComparedCellByCell() throws Exception {
    project.scenario(
        "s",
        "command: cp out.txt u.csv\nrepetitions: 1\ncollect: [{format: field, files: u.csv}]\n");
    String good = prints("u\n1.5\n2.5\n3.5\n");
    String culprit = prints("u\n1.5\n3.5\n2.5\n");
    commit();
    project.ranksum("bisect", "s", "--good", good).expect(OK, blamed(culprit), "2 of 3");
  }

  @Test
  void aLimitIsBlamedOnTheCommitThatCrossedItAndALostMetricOnThatWhichLostIt() throws Exception {
    start("result", "drift = 0.125\ny = 1");
    project.write(
        SCENARIO,
        project.read(SCENARIO)
            + "tolerances: [{measure: drift, gate: false}]\nexpect: [{measure: drift, below: 1}]\n");
    String good = commit();
    prints("drift = 0.375\ny = 1");
    String crossed = prints("drift = 1.125\ny = 1");
    String lost = prints("drift = 1.125");
    project.ranksum("bisect", "s", "--good", good).expect(OK, blamed(crossed));
    project
        .ranksum("bisect", "s", "--good", good, "--metric", "y")
        .expect(OK, blamed(lost), "not measured");
  }

  @Test
  void aResultThatDiffersFromItselfBlamesNoOne() throws Exception {
    start("result", "");
    Path counter = project.root.resolveSibling("launches");
    project.replace(
        SCENARIO, "cat out.txt", "echo >>" + counter + "; echo x = $(wc -l <" + counter + ")");
    String good = commit();
    commit();
    Sandbox.Result result =
        project.ranksum("bisect", "s", "--good", good).expect(FAILED, "differs from itself");
    assertThat(result.output()).doesNotContain(FIRST_BAD);
  }

  private String runs(String script) throws Exception {
    project.write("scenarios/s/run.sh", script + "\necho n = 1\n");
    return commit();
  }

  private String startRunning(String timeout) throws Exception {
    start("exact", "");
    project.replace(SCENARIO, "cat out.txt", "sh run.sh\ntimeout: " + timeout);
    return runs("");
  }

  @Test
  void aCrashIsFoundFromTheRunThatFailedAndAnotherFailureIsSteppedOver() throws Exception {
    startRunning("10m");
    project.runAndApprove();
    commit();
    String other = runs("exit 7");
    for (int i = 0; i < 4; i++) {
      runs("kill -ABRT $$ # " + i);
    }
    runs("");
    String culprit = runs("kill -SEGV $$");
    breaks();
    commit();
    project.ranksum("run").expect(FAILED);
    project.ranksum("bisect").expect(OK, "for a crash in s", blamed(culprit));
    assertThat(data().get("metric").isNull()).isTrue();

    project
        .ranksum("bisect", "--good", other + "~", "--bad", other)
        .expect(OK, "for a failure with exit code 7", blamed(other));
    project.ranksum("bisect", "--good", other).expect(FAILED, "the good commit");
  }

  @Test
  void aCommitThatFailsInAnotherWayHidesTheCulprit() throws Exception {
    String good = startRunning("10m");
    String other = runs("exit 7");
    runs("kill -SEGV $$");
    project
        .ranksum("bisect", "--good", good)
        .expect(REGRESSED, "fails in another way", "one of 2 commits");
    assertThat(data().get("unusable").has(other)).isTrue();
  }

  @Test
  void aHangIsFound() throws Exception {
    String good = startRunning("2s");
    String culprit = runs("sleep 600");
    commit();
    project.ranksum("bisect", "--good", good).expect(OK, "for a hang in s", blamed(culprit));
  }
}
