package dev.ranksum.run.shard;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ranksum.files.Trees;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs that are split with {@code --shard}, and joined by {@code report} and {@code approve}. */
class ShardsTest {
  private static final String UNTIMED =
      "repetitions: 1\ntolerances: {region: total, gate: false}\n";
  private static final String SHARDS = "reports/shards";
  private static final String COLLECT =
      "{format: regex, pattern: '(?<measure>\\w+) = (?<value>\\S+)', ";

  private static final Pattern OF_ONE_RUN =
      Pattern.compile(
          String.join(
              "|",
              RunResult.ID.pattern(),
              "[\\d-]{10}T[\\d:]{8}Z",
              "(time|data-\\w+)=\"[\\d.]+\"",
              "[\\d.]+ m?s\\b",
              "\\s*<dt>shards</dt>\\s*<dd>[^<]*</dd>"));

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.write(".gitignore", "reports/\n");
    for (String name : List.of("a", "b", "c")) {
      counting(name);
    }
  }

  /** No verdict and no warning on its time depends on the load. */
  private void counting(String name) throws IOException {
    project.printing(name, "exact", name + "_calls = 10");
    project.replace(
        "scenarios/" + name + "/" + name + ".scenario.yaml", "collect:", UNTIMED + "collect:");
  }

  private Sandbox.Result ranksum(List<String> first, String... rest) {
    return project.ranksum(Stream.concat(first.stream(), Stream.of(rest)).toArray(String[]::new));
  }

  private String folder(int index) {
    return project.root.resolve(SHARDS).resolve("" + index).toString();
  }

  private String all() {
    return project.root.resolve(SHARDS).toString();
  }

  private Sandbox.Result shard(int index, int count, String... options) {
    return ranksum(
        List.of("run", "--shard", index + "/" + count, "--output", folder(index)), options);
  }

  private List<Integer> shards(int count, String... options) throws IOException {
    Trees.delete(project.root.resolve(SHARDS));
    return IntStream.rangeClosed(1, count)
        .mapToObj(index -> shard(index, count, options).exitCode())
        .toList();
  }

  /** The reports of the last run, without their times. Of a case's page and log, only the name. */
  private Map<String, String> reports() throws IOException {
    Map<String, String> files = new TreeMap<>();
    Path latest = project.root.resolve("reports/latest");
    Trees.files(latest, path -> false)
        .forEach(file -> files.put(latest.relativize(file).toString(), ""));
    for (String name : List.of("index.html", "summary.md", "junit.xml", "code-quality.json")) {
      files.put(name, OF_ONE_RUN.matcher(project.read("reports/latest/" + name)).replaceAll(""));
    }
    ObjectNode results = (ObjectNode) project.results();
    for (JsonNode result : results.get("cases")) {
      ((ObjectNode) result.get("execution")).remove(List.of("seconds", "disturbed"));
      ((ArrayNode) result.get("metrics"))
          .removeIf(metric -> metric.get("kind").asText().equals("timed"));
    }
    files.put(
        "results.json",
        results.remove(List.of("id", "started", "seconds", "sharding")).toPrettyString());
    return files;
  }

  /** Holds the joined shards to one run of everything, for several numbers of shards. */
  private void assertJoinedIsWhole(ExitCode code, List<String> options, String... texts)
      throws IOException {
    String[] given = options.toArray(String[]::new);
    ranksum(List.of("run"), given).expect(code, texts);
    Map<String, String> whole = reports();
    for (int count : List.of(2, 9)) {
      shards(count, given);
      project.ranksum("report", all()).expect(code, texts);
      Map<String, String> joined = reports();
      assertThat(joined.keySet()).isEqualTo(whole.keySet());
      whole.forEach(
          (name, text) -> assertThat(joined.get(name)).as(name + " of " + count).isEqualTo(text));
    }
  }

  private List<List<String>> listed(int count) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(
            index ->
                project
                    .ranksum("list", "--shard", index + "/" + count)
                    .expect(OK)
                    .output()
                    .lines()
                    .filter(line -> !line.startsWith("Shard"))
                    .map(line -> line.split(" ", 2)[0])
                    .toList())
        .toList();
  }

  @ParameterizedTest
  @ValueSource(strings = {"0/2", "3/2", "1/0", "2", "a/b", "-1/2", "1/2/3", "1/99999999999", ""})
  void aBadValueIsExplained(String value) {
    project.ranksum("run", "--shard=" + value).expect(BAD_INPUT, "--shard", "I from 1 to N");
    project.ranksum("list", "--shard=" + value).expect(BAD_INPUT, "I from 1 to N");
  }

  @Test
  void casesThatAreHeldToEachOtherAreListedTogether() throws IOException {
    String echo = "command: echo x = 1\n";
    project.write(
        "ranksum.yaml",
        "formats:\n  own:\n    collect: [" + COLLECT + "kind: result, same_across: n}]\n");
    project.scenario(
        "collector",
        echo
            + "matrix: {n: [1, 2], m: [1, 2]}\ncollect: "
            + COLLECT
            + "kind: result, same_across: n}");
    project.scenario("named", echo + "matrix: {n: [1, 2]}\ncollect: {format: own}");
    project.scenario(
        "rule", echo + "ranks: [1, 2]\ntolerances: [{measure: x, same_across: ranks}]");
    project.scenario("study", echo + "ranks: [1, 2]\nscaling: strong");
    project.scenario("free", echo + "ranks: [1, 2]");

    assertThat(listed(12))
        .filteredOn(shard -> !shard.isEmpty())
        .containsExactlyInAnyOrder(
            List.of("a"),
            List.of("b"),
            List.of("c"),
            List.of("collector[m=1,n=1]", "collector[m=1,n=2]"),
            List.of("collector[m=2,n=1]", "collector[m=2,n=2]"),
            List.of("named[n=1]", "named[n=2]"),
            List.of("rule[ranks=1]", "rule[ranks=2]"),
            List.of("study[ranks=1]", "study[ranks=2]"),
            List.of("free[ranks=1]"),
            List.of("free[ranks=2]"));
  }

  @Test
  void anEmptyShardPassesButAnEmptyRunDoesNot() {
    shard(4, 4).expect(OK, "It is empty: other shards have the run's 3 cases.");
    project.ranksum("list", "--shard", "4/4").expect(OK, "has none");
    shard(4, 4, "--dry-run").expect(OK);
    shard(2, 2, "--filter", "misspelt").expect(FAILED, "nothing ran");
  }

  @Test
  void joinedShardsGiveTheReportsOfOneRun() throws IOException {
    String held =
        UNTIMED
            + "matrix: {n: [1, 2]}\ncommand: echo x = {{ n }}\ncollect: "
            + COLLECT
            + "kind: result, same_across: n, ungated: x}";
    project.scenario("d", held);
    project.scenario("e", held);
    project.write(
        "ranksum.yaml",
        """
        defaults:
          tolerances: [{measure: misspelt, band: 5%}, {measure: b_calls, band: 5%}]
          expect: [{measure: nowhere, below: 1}, {measure: c_calls, below: 100}]
        """);
    project.ranksum("run").expect(FAIL_ON);
    project.ranksum("approve").expect(OK);
    project.write("scenarios/a/out.txt", "a_calls = 20");
    project.write("scenarios/b/out.txt", "b_calls = 5");

    assertJoinedIsWhole(
        REGRESSED,
        List.of("--fail-on", "improved"),
        "tolerance matches no metric",
        "limit matches no metric",
        "not the same across cases: main x in d[n=2], e[n=2]");
    assertThat(shard(1, 2).output() + shard(2, 2).output()).doesNotContain("matches no metric");

    // The tolerance may be meant for a case that was skipped.
    project.scenario("f", "requires: no-such-tool\ncommand: x");
    assertJoinedIsWhole(REGRESSED, List.of("--fail-on", "skipped"), "f: --fail-on skipped");
    assertThat(project.read("reports/latest/summary.md")).doesNotContain("tolerance matches");
  }

  @Test
  void gatesThatWereWeakenedAreToldOnce() throws Exception {
    project.write("ranksum.yaml", "defaults:\n  tolerances: [{kind: exact, band: 1%}]\n");
    counting("d");
    project.runAndApprove();
    project.git("init");
    project.commit();
    project.replace("ranksum.yaml", "1%", "50%");
    Trees.delete(project.root.resolve("scenarios/d"));
    project.ranksum("run").expect(FAILED);
    project.ranksum("approve", "--prune").expect(OK);

    assertJoinedIsWhole(
        FAIL_ON,
        List.of("--against", "HEAD", "--fail-on", "weakened"),
        "a_calls, main b_calls, main c_calls",
        "the scenario d");
    assertThat(shards(4, "--against", "HEAD", "--fail-on", "weakened"))
        .containsOnly(FAIL_ON.number());
  }

  @Test
  void aBaselineWithNoCaseFailsEveryShardAndThoseOfOtherShardsFailNone() throws IOException {
    project.runAndApprove();
    assertThat(shards(4)).containsOnly(OK.number());

    Trees.delete(project.root.resolve("scenarios/c"));
    assertThat(shards(3)).containsOnly(FAILED.number());
    assertJoinedIsWhole(FAILED, List.of(), "no case belongs to");
    project.ranksum("approve", "--prune", "--from", all()).expect(OK);
    assertThat(project.baselines().keySet())
        .contains("portable/a.json", "portable/b.json")
        .noneMatch(file -> file.endsWith("/c.json"));
  }

  @Test
  void aShardOfSkippedCasesFailsOnlyWhereAWholeRunWould() throws IOException {
    project.scenario("a", "requires: no-such-tool\ncommand: x");
    assertThat(shards(3)).containsOnly(OK.number());

    project.write("ranksum.yaml", "defaults: {requires: no-such-tool}");
    assertThat(shards(3)).containsOnly(FAILED.number());
    assertJoinedIsWhole(FAILED, List.of(), "nothing ran: every case was skipped");
  }

  @Test
  void aMissingShardIsRedInEveryReportUntilItIsGiven() throws IOException {
    project.runAndApprove();
    shard(1, 3).expect(OK, "Only shard 1/3.");
    shard(3, 3).expect(OK);
    String missing = "shard 2/3 is missing, so there is no verdict for 1 case: b";

    project.ranksum("report", folder(3), folder(1) + "/results.json").expect(FAILED, missing);
    for (String file : List.of("index.html", "summary.md", "junit.xml", "results.json")) {
      assertThat(project.read("reports/latest/" + file).replace("&#x2F;", "/"))
          .contains(missing)
          .doesNotContain("Nothing got worse");
    }
    assertThat(project.read("reports/latest/junit.xml")).contains("errors=\"1\"");

    shard(2, 3).expect(OK);
    project
        .ranksum("report", project.root.resolve("reports/latest").toString(), folder(2))
        .expect(OK, "3 passed");
    assertThat(project.read("reports/latest/summary.md")).contains("Nothing got worse in 3 cases");
  }

  @Test
  void joiningALoneShardLeavesItsOwnReportAsItIs() throws IOException {
    shard(1, 2).expect(OK);
    String own = project.read(SHARDS + "/1/results.json");

    project.ranksum("report", all()).expect(FAILED);
    assertThat(project.read("reports/latest/summary.md")).contains("shard 2/2 is missing");
    assertThat(project.read(SHARDS + "/1/results.json")).isEqualTo(own);
  }

  @Test
  void aBaselineIsNotTakenForResults() throws IOException {
    project.runAndApprove();
    project
        .ranksum(
            "report", Trees.children(project.root.resolve("baselines/portable")).get(0).toString())
        .expect(BAD_INPUT, "is a baseline, not the results");
  }

  @Test
  void aShardThatIsGivenTwiceOrIsOfAnotherRunIsRefused() throws Exception {
    project.git("init");
    project.commit();
    shard(1, 2).expect(OK);
    project.ranksum("report", folder(1), folder(1)).expect(BAD_INPUT, "shard 1/2 is given twice");

    shard(2, 3);
    assertRefused("they differ in the number of shards");
    shard(2, 2, "--gate", "timed");
    assertRefused("only the second was run with --gate=timed");
    shard(2, 2, "--testbed", "other");
    assertRefused("--testbed=other");
    shard(2, 2, project.root.resolve("scenarios/a").toString());
    assertRefused("only the first knows of b, c");
    project.ranksum("run", "--output", folder(2));
    assertRefused("has the results of no shard");

    shard(2, 2, "--jobs", "2");
    project.ranksum("report", all()).expect(OK);
    project.write("note", "");
    project.commit();
    shard(2, 2);
    assertRefused("one is of commit");
    assertThat(project.baselines()).isEmpty();
  }

  private void assertRefused(String why) {
    project.ranksum("report", all()).expect(BAD_INPUT, why);
    project.ranksum("approve", "--from", all()).expect(BAD_INPUT, why);
  }

  @Test
  void shardsAreApprovedAsOneRunHoweverTheyAreNamed() throws IOException {
    shards(2);
    List<String> outputs = new ArrayList<>();
    for (List<String> from :
        List.of(
            List.of(all()),
            List.of(folder(2), folder(1)),
            List.of(folder(1), "--from", folder(2) + "/results.json"))) {
      outputs.add(
          ranksum(List.of("approve", "--dry-run", "--from"), from.toArray(String[]::new))
              .expect(OK, "a.json", "b.json", "c.json")
              .output());
    }
    assertThat(outputs).containsOnly(outputs.get(0));

    project.ranksum("report", all()).expect(OK, "To approve");
    assertThat(project.ranksum("approve").expect(OK).output()).doesNotContain("warning");
    project.ranksum("run", "--fail-on", "new").expect(OK, "3 passed");
  }

  @Test
  void pruningKeepsWhatAMissingShardWouldHaveMeasured() throws IOException {
    project.runAndApprove();
    project.write("scenarios/a/out.txt", "other = 1");
    shard(1, 2).expect(FAILED);
    Map<String, String> before = project.baselines();

    project
        .ranksum("approve", "--from", folder(1))
        .expect(BAD_INPUT, "shard 2/2 is missing", "Nothing was approved");
    project.ranksum("approve", "--prune").expect(BAD_INPUT, "only shard 1/2");
    assertThat(project.baselines()).isEqualTo(before);

    project
        .ranksum("approve", "--prune", "*", "--from", folder(1))
        .expect(OK, "warning: shard 2/2 is missing");
    assertThat(project.baselines()).containsEntry("portable/b.json", before.get("portable/b.json"));
    assertThat(project.read("baselines/portable/a.json")).doesNotContain("a_calls");
  }

  @Test
  void joinedShardsLeaveOneRecordInTheHistory() throws IOException {
    shards(3, "--history", "reports/history");
    project.ranksum("report", all(), "--history", "reports/history").expect(OK);
    assertThat(Trees.children(project.root.resolve("reports/history")))
        .singleElement()
        .satisfies(
            record -> assertThat(record).content().contains("a_calls", "b_calls", "c_calls"));
  }
}
