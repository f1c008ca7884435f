package dev.ranksum.run.plan;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.model.Project;
import dev.ranksum.run.detach.Journal;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** {@code --failed} and {@code --exclude}. */
class ChoosingTest {

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.write("ranksum.yaml", "defaults: {repetitions: 1, warmup: 0}");
  }

  /** A scenario whose cases fail where a condition on {@code $N} holds. */
  private void failing(String name, String values, String condition) throws IOException {
    project.scenario(
        name,
        "matrix: {n: %s}\nenv: {N: '{{ n }}'}\ncommand: |\n  if %s; then exit 1; fi\n"
            .formatted(values, condition));
  }

  private List<String> ran() throws IOException {
    return project.results().get("cases").valueStream().map(one -> one.get("id").asText()).toList();
  }

  @Test
  void failedTakesTheRedIdsAsTheyAreWritten() throws IOException {
    failing(
        "s", "['a*', 'ab', 'a?', 'x,y[1]', 'x']", "case $N in ab | x) false ;; *) true ;; esac");
    project.ranksum("run").expect(FAILED);

    assertThat(
            project
                .ranksum("list", "--failed")
                .expect(OK)
                .output()
                .lines()
                .filter(line -> line.startsWith("s[")))
        .hasSize(3);
    project.ranksum("run", "--failed").expect(FAILED);
    assertThat(ran()).containsExactly("s[n=a*]", "s[n=a?]", "s[n=x,y[1]]");

    project
        .ranksum("run", "--failed", "--filter", "s[n=z]")
        .expect(BAD_INPUT, "Those are: s[n=a*]");
    project.ranksum("run", "--failed", "--filter", "s[n=a*]", "--exclude", "*\\?]").expect(FAILED);
    assertThat(ran()).containsExactly("s[n=a*]");
  }

  @Test
  void withNothingToRunAgainTheLastReportStays() throws IOException {
    failing("s", "[1]", "false");
    project.ranksum("run", "--failed").expect(BAD_INPUT, "--failed needs an earlier run");
    project.ranksum("run", "--from", "x").expect(BAD_INPUT, "Add --failed");

    project.ranksum("run").expect(OK);
    String green = project.read("reports/latest/results.json");
    project.ranksum("run", "--failed").expect(OK, "Nothing was red in the last run (1 case)");
    assertThat(project.read("reports/latest/results.json")).isEqualTo(green);

    project.scenario("broken", "comand: x");
    project.ranksum("run").expect(BAD_INPUT);
    project.ranksum("run", "--failed").expect(BAD_INPUT, "no case was red", "comand");
    assertThat(ran()).containsExactly("s[n=1]");
  }

  @Test
  void whatTheSecondRunCannotShowIsSaid() throws IOException {
    failing("s", "[1, 2]", "true");
    project.scenario("broken", "comand: x");
    project.ranksum("run", "--gate", "exact").expect(BAD_INPUT);
    failing("s", "[1]", "false");
    project.scenario("broken", "command: 'true'");

    project
        .ranksum("run", "--failed")
        .expect(
            OK,
            "gone from the scenarios: s[n=2].",
            "had --gate=exact, and this one does not",
            "a problem that --failed does not check");
  }

  @Test
  void failedReadsTheReportThatIsNamed() throws IOException {
    failing("s", "[1, 2]", "[ $N = 1 ]");
    project.ranksum("run", "--output", "one").expect(FAILED);
    project.write("ci/results.json", project.read("one/results.json"));
    failing("s", "[1, 2]", "[ $N = 2 ]");
    project.ranksum("run").expect(FAILED);

    project.ranksum("run", "--failed", "--output", "empty").expect(FAILED, "s[n=2]");
    project.ranksum("run", "--failed", "--output", "one").expect(OK, "s[n=1]");
    project.ranksum("run", "--failed", "--from", "ci/results.json").expect(OK);
    assertThat(ran()).containsExactly("s[n=1]");
  }

  @Test
  void aCaseThatFailOnRefusesOrThatLiesElsewhereIsRunAgain() throws IOException {
    project.printing("known", "exact", "calls = 1");
    project.runAndApprove();
    project.write("extra/fresh.scenario.yaml", "command: 'true'");
    project.ranksum("run", "scenarios", "extra", "--fail-on", "new").expect(FAIL_ON);

    project.ranksum("run", "--failed", "--fail-on", "new").expect(FAIL_ON);
    assertThat(ran()).containsExactly("fresh");
  }

  @Test
  void aRedCaseBringsTheCasesThatItIsHeldTo() throws IOException {
    project.scenario(
        "agree",
        """
        matrix: {size: [1, 2], solver: [a, b]}
        command: echo sum = $(test {{ size }}{{ solver }} = 2b && echo 7 || echo 5)
        collect: [{format: regex, pattern: 'sum = (?<value>.*)', measure: sum, kind: result}]
        tolerances: [{measure: sum, same_across: solver}]
        """);
    project.scenario(
        "scale", "matrix: {ranks: [1, 2, 4]}\nscaling: strong\ncommand: test {{ ranks }} != 4");
    project.ranksum("run").expect(FAILED);

    project.ranksum("run", "--failed").expect(FAILED, "1 changed");
    assertThat(ran())
        .containsExactly(
            "agree[size=2,solver=a]", "agree[size=2,solver=b]", "scale[ranks=1]", "scale[ranks=4]");
  }

  @Test
  void theRedCasesOfOneShardAreNotSplitAgain() throws IOException {
    failing("s", "[1, 2, 3, 4]", "[ $N != 4 ]");
    project.ranksum("run", "--shard", "1/2", "--output", "first/1").expect(FAILED);
    project.ranksum("run", "--shard", "2/2", "--output", "first/2").expect(FAILED);

    project.ranksum("run", "--failed", "--shard", "2/2").expect(BAD_INPUT, "was only shard 2/2");
    assertThat(
            project
                .ranksum("list", "--failed", "--from", "first/2")
                .output()
                .lines()
                .filter(line -> line.startsWith("s[")))
        .hasSize(1);
    project.ranksum("report", "first", "--output", "joined").expect(FAILED);
    for (String shard : List.of("1", "2")) {
      project
          .ranksum(
              "run",
              "--failed",
              "--from=joined",
              "--shard",
              shard + "/2",
              "--output=again/" + shard)
          .expect(FAILED);
    }
    project.ranksum("report", "again").expect(FAILED);
    assertThat(ran()).containsExactly("s[n=1]", "s[n=2]", "s[n=3]");
  }

  @Test
  void excludeFiltersTheRunAndAsksForNoOptionalCase() throws IOException {
    project.write("ranksum.yaml", "defaults: {repetitions: 1, warmup: 0}\noptional_tags: [long]");
    project.printing("retired", "exact", "calls = 1");
    project.runAndApprove();
    Trees.delete(project.root.resolve("scenarios/retired"));
    failing("s", "[1, 2, 3]", "[ $N != 1 ]");
    project.scenario("long", "tags: [long]\ncommand: exit 1");

    project
        .ranksum("run", "--exclude", "s[n=2]", "--exclude", "*3]", "--exclude", "misspelt")
        .expect(OK, "no case matches --exclude \"misspelt\"", "1 optional case left out");
    assertThat(ran()).containsExactly("s[n=1]");
    project.ranksum("list", "--exclude", "s").expect(OK, "No case is selected");
    project.ranksum("run", "--exclude", "*").expect(FAILED, "nothing ran");
  }

  @Test
  void aRunThatIsResumedChoosesAsItDidAtItsStart() throws IOException {
    failing("s", "[1, 2]", "[ $N = 1 ]");
    project.ranksum("run").expect(FAILED);
    OptionValues failed =
        new OptionValues(
            option -> option.equals(OptionTable.FAILED) ? List.of("true") : List.of(),
            DeclaredOption::flag);
    Journal journal =
        Journal.create(
            new RunOptions(new Project(project.root), List.of(), failed, List.of(), null));
    failing("s", "[1, 2]", "[ $N = 2 ]");
    project.ranksum("run").expect(FAILED);

    project.ranksum("run", "--failed", Journal.WORKER_OPTION, journal.id()).expect(OK);

    assertThat(ran()).containsExactly("s[n=1]");
  }

  @Test
  void shardsMustExcludeTheSame() throws IOException {
    failing("s", "[1, 2]", "false");
    project.ranksum("run", "--shard", "1/2", "--output", "shards/1", "--exclude", "x").expect(OK);
    project.ranksum("run", "--shard", "2/2", "--output", "shards/2").expect(OK);

    project.ranksum("report", "shards").expect(BAD_INPUT, "was run with --exclude=x");
  }
}
