package dev.ranksum.run.cases;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExpectedEndingTest {
  @TempDir Path folder;
  private Sandbox project;

  @BeforeEach
  void start() {
    project = new Sandbox(folder);
  }

  private Sandbox.Result run(String yaml, String... options) throws IOException {
    project.scenario("s", yaml + (yaml.contains("repetitions") ? "" : "\nrepetitions: 1"));
    return project.ranksum(
        Stream.concat(Stream.of("run"), Stream.of(options)).toArray(String[]::new));
  }

  /** Fails on the launches with some numbers. */
  private String failingOn(String numbers, String output) throws IOException {
    project.write("count", "");
    project.write(
        "scenarios/s/run.sh",
        "echo >>%1$s/count\ncase $(wc -l <%1$s/count) in %2$s) echo %3$s; exit 9;; esac\necho steps 5\n"
            .formatted(folder, numbers, output));
    return "command: sh run.sh\n";
  }

  @Test
  void aLaunchMustEndWithItsExitCode() throws IOException {
    run("command: sh -c 'exit 3'\nexit_code: 3\nafter: echo later\nchecks: {stdout: later}")
        .expect(OK);
    run("command: |\n  echo first\n  sh -c \\\n    'exit 3'\nexit_code: 3").expect(OK);
    run("command: \"true\"\nexit_code: 3")
        .expect(FAILED, "ended with exit code 0, and \"exit_code\" asks for 3");
    run("command: sh -c 'exit 4'\nexit_code: 3").expect(FAILED, "exit code 4");
    run("command: |\n  ls /\n  false\n  sh -c 'exit 1'\nexit_code: 1")
        .expect(FAILED, "stopped early, at line 2");
    run("command: cd absent && false\nexit_code: 1").expect(FAILED, "stopped early");
    run("command: |\n  false\n  # " + "long ".repeat(4000) + "\n  false\nexit_code: 1")
        .expect(FAILED, "stopped early");
    run("setup: \"false\"\ncommand: \"false\"\nexit_code: 1").expect(FAILED, "the setup");
  }

  @Test
  void aScriptCannotEraseWhatMustBeAbsent() throws IOException {
    run("command: |\n  echo NaN >&2\n  echo done >/dev/stderr\nchecks: {absent: NaN}")
        .expect(FAILED, "must be absent");
    run("command: |\n  sleep 600 &\n  echo fine\nchecks: [{absent: NaN}, {stdout: fine}]")
        .expect(OK, "what it would print is not checked");
    run("command: |\n  false\n  echo fine\nchecks: {absent: NaN}")
        .expect(FAILED, "It stopped at line 1");
  }

  @Test
  void aKnownFailureIsGreenUntilItPasses() throws IOException {
    run("command: \"false\"\nknown_failure: bug 12").expect(OK, "known failure (bug 12)");
    assertThat(project.result("s").at("/execution/known_failure").asText()).isEqualTo("bug 12");
    run("command: \"true\"\nknown_failure: bug 12")
        .expect(FAILED, "it passes, and is listed as a known failure");
    run("build: \"false\"\ncommand: \"false\"\nknown_failure: bug 12")
        .expect(FAILED, "the build failed");
    run("command: \"false\"\nknown_failure: true").expect(BAD_INPUT, "takes the reason");
    run("matrix: {n: [1, 2]}\ncommand: test {{ n }} = 1\nknown_failure: {n: 2, reason: odd sizes}")
        .expect(OK);
    assertThat(List.of(project.verdict("s[n=1]"), project.verdict("s[n=2]")))
        .containsExactly("new", "skipped");
  }

  @Test
  void conditionsGoByAxesAndTheTestbed() throws IOException {
    String yaml =
        """
        matrix: {n: [1, 2, 8], kind: [a, b]}
        command: "true"
        exclude: [{n: [2, 8], kind: b}]
        skip_if: [{n: ">4", testbed: "lap*", reason: too large}, {n: 1, kind: b}]
        """;
    run(yaml, "--testbed", "laptop").expect(OK, "too large", "n is 1 and kind is b");
    assertThat(project.results().get("cases").valueStream().map(one -> one.get("verdict").asText()))
        .containsExactly("new", "new", "skipped", "skipped");
    run(yaml, "--testbed", "cluster").expect(OK);
    assertThat(project.verdict("s[kind=a,n=8]")).isEqualTo("new");
    run(yaml.replace("{n: 1, kind: b}", "{testbed: '*', n: 1}")).expect(OK);
    assertThat(project.verdict("s[kind=a,n=1]")).isEqualTo("skipped");
    run(yaml.replace("kind: b}]\ns", "knid: b}]\ns")).expect(BAD_INPUT, "Choose from: kind, n.");
    run(yaml.replace("[2, 8], kind: b", "'*'")).expect(BAD_INPUT, "leaves the scenario no case");
  }

  @Test
  void aLaunchThatFailsIsTriedAgainAndTheGoodSamplesStay() throws IOException {
    run(failingOn("2|3", "lost") + "retries: 2\nrepetitions: 3").expect(OK);
    assertThat(project.read("count")).hasSize(5);
    assertThat(project.result("s").get("repetitions").asInt()).isEqualTo(3);
    assertThat(project.result("s").at("/execution/retried")).hasSize(2);
    run(failingOn("1|2", "lost") + "retries: 1")
        .expect(FAILED, "exit code 9: lost (tried 2 times)");
  }

  @Test
  void aWrongAnswerIsNeverTriedAgain() throws IOException {
    run(failingOn("9", "lost") + "retries: 2\nchecks: {stdout: steps 6}")
        .expect(FAILED, "check failed");
    assertThat(project.read("count")).hasSize(1);
    run(failingOn("1", "NaN") + "retries: 2\nchecks: {absent: NaN}")
        .expect(FAILED, "must be absent");
    assertThat(project.read("count")).hasSize(1);
  }

  @Test
  void theReviewListsEachWayOfExcusingACase() throws Exception {
    project.write(".gitignore", "reports/\n");
    project.scenario(
        "s", "matrix: {n: [1, 2, 3, 4]}\ncommand: test {{ n }} != 2\nrepetitions: 1\n");
    project.git("init");
    project.commit();
    run(
            project.read("scenarios/s/s.scenario.yaml")
                + "known_failure: {n: 2, reason: later}\nskip_if: {n: 3}\nexclude: {n: 4}\nretries: 1",
            "--against",
            "HEAD",
            "--fail-on",
            "weakened")
        .expect(FAIL_ON, "known_failure: later", "skip_if: n is 3", "s[n=4]", "retries 0 -> 1");
  }

  @Test
  void whatAChildThatIsStillAtWorkPrintsIsChecked() throws IOException {
    // It uses half a second of processor time, on a machine of any speed.
    project.write(
        "scenarios/s/late.sh",
        "until read -r _ _ _ _ _ _ _ _ _ _ _ _ _ user system _ </proc/$$/stat; [ $((user + system)) -gt 50 ]; do :; done\necho NaN\n");
    run("command: sh late.sh &\nchecks: {absent: NaN}").expect(FAILED, "must be absent");
  }

  @Test
  void aKnownFailureExcusesAWrongResultAndNoMovedCount() throws IOException {
    String yaml =
        """
        command: echo steps %d mass %d
        collect:
          - {format: regex, pattern: 'steps (?<value>\\d+)', region: a, measure: steps, kind: exact}
          - {format: regex, pattern: 'mass (?<value>\\d+)', region: a, measure: mass, kind: result}
        """;
    String known = yaml + "known_failure: loses mass\n";
    run(yaml.formatted(5, 100)).expect(OK);
    project.ranksum("approve").expect(OK);
    run(known.formatted(5, 50)).expect(OK, "known failure (loses mass)");
    run(known.formatted(5, 100) + "expect: {measure: mass, above: 200}").expect(OK);
    run(known.formatted(9, 100)).expect(REGRESSED, "steps 5 -> 9", "and nothing else");
    run(known.formatted(9, 50));
    assertThat(project.verdict("s")).isEqualTo("changed");
    run(known.formatted(5, 100) + "expect: {measure: misspelt, above: 200}");
    assertThat(project.verdict("s")).isNotEqualTo("skipped");
  }
}
