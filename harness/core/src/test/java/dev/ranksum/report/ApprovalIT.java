package dev.ranksum.report;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toCollection;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.testing.Browser;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.text.FileName;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;

/** Copies a page's command, runs it, and holds what it did to the boxes that were ticked. */
class ApprovalIT {
  private static final String REASON = "@it's $(fine)";

  /**
   * 13 cases regressed, 12 of the same scenario improved, one passed, and one has lost its
   * scenario.
   */
  private static Sandbox many;

  /** One case, with a metric of each sort that a box can stand for. */
  private static Sandbox mixed;

  private Browser browser;

  @BeforeAll
  static void run(@TempDir Path folder) throws IOException {
    many = new Sandbox(folder.resolve("it's many"));
    many.printing("steady", "exact", "calls = 1");
    many.printing("retired", "exact", "calls = 1");
    many.write("ranksum.yaml", "defaults: {repetitions: 1, warmup: 0}");
    many.scenario(
        "s",
        "matrix: {n: "
            + IntStream.range(0, 25).boxed().toList()
            + "}\n"
            + "command: echo calls = $((12 + 0))\n"
            + "collect: [{format: regex, pattern: 'calls = (?<value>.*)', measure: calls, kind: exact}]");
    many.runAndApprove();
    Trees.delete(many.root.resolve("scenarios/retired"));
    many.replace("scenarios/s/s.scenario.yaml", "12 + 0", "{{ n }} % 2?5:20");
    many.ranksum("run", "--output", "shown").expect(FAILED, "13 regressed, 12 improved");

    mixed = new Sandbox(folder.resolve("mixed"));
    mixed.scenario(
        "m",
        "repetitions: 1\nwarmup: 0\ncommand: cat out.csv\ncollect: [{format: csv}]\n"
            + "tolerances: [{region: ungated, gate: false}]");
    String rows =
        """
        region,labels,measure,value,unit
        halo,,calls,#,count
        halo,size=1024,calls,#,count
        f(int *),,calls,#,count
        "f(int *, 'x')",,calls,#,count
        ungated,,calls,#,count
        steady,,calls,1,count
        """;
    mixed.write("scenarios/m/out.csv", rows.replace("#", "1") + "lost,,cells,1,count\n");
    mixed.runAndApprove();
    mixed.write("scenarios/m/out.csv", rows.replace("#", "2"));
    mixed.ranksum("run", "--output", "shown").expect(FAILED);
  }

  private void open(Browser.Make make, Sandbox project, String page) throws Exception {
    browser = Browser.shared(make);
    browser.open(project.root.resolve("shown").resolve(page));
    browser.driver.executeScript("sessionStorage.clear()");
    browser.driver.navigate().refresh();
    browser.find("#reason").sendKeys(REASON);
  }

  private void toggle(String name) {
    browser.find("[aria-label=\"Approve " + name + "\"]").click();
  }

  private List<String> ticked() {
    return browser.strings(
        "return [...document.querySelectorAll('.choice:checked')].map(box => box.getAttribute('aria-label').replace('Approve ', ''))");
  }

  /** Pastes the command into a shell, which only hands its words back. */
  private void runTheCopiedCommand(Sandbox project) throws IOException {
    browser.find("#copy").click();
    Process shell =
        new ProcessBuilder(
                "sh", "-c", "ranksum() { printf '%s\\0' \"$@\"; }; " + browser.clipboard())
            .start();
    project
        .ranksum(new String(shell.getInputStream().readAllBytes(), UTF_8).split("\0"))
        .expect(OK);
  }

  private static void restore(Sandbox project, Map<String, String> baselines) throws IOException {
    Trees.delete(project.root.resolve("baselines"));
    for (Map.Entry<String, String> file : baselines.entrySet()) {
      project.write("baselines/" + file.getKey(), file.getValue());
    }
  }

  private void assertApprovesTheTickedCases(int count, String... deleted) throws IOException {
    List<String> ticked = ticked();
    assertThat(ticked).hasSize(count);
    Map<String, String> before = many.baselines();
    try {
      runTheCopiedCommand(many);
      Map<String, String> after = many.baselines();
      List<String> written =
          after.keySet().stream()
              .filter(file -> !after.get(file).equals(before.get(file)))
              .toList();
      assertThat(casesOf(written.stream()))
          .containsExactlyInAnyOrderElementsOf(ticked.stream().map(FileName::of).toList());
      assertThat(written).allMatch(file -> after.get(file).contains(REASON));
      assertThat(casesOf(before.keySet().stream().filter(file -> !after.containsKey(file))))
          .containsExactly(deleted);
    } finally {
      restore(many, before);
    }
  }

  private static List<String> casesOf(Stream<String> files) {
    return files.map(file -> file.replaceAll(".*/|\\.json$", "")).distinct().toList();
  }

  /** What was approved is what the next run no longer finds. */
  private void assertApprovesTheTickedMetrics(String... expected) throws IOException {
    assertThat(ticked()).containsOnly(expected);
    Map<String, String> before = mixed.baselines();
    try {
      runTheCopiedCommand(mixed);
      mixed.ranksum("run");
      Set<String> approved = moved("shown");
      approved.removeAll(moved("reports/latest"));
      assertThat(approved).containsOnly(expected);
    } finally {
      restore(mixed, before);
    }
  }

  private static Set<String> moved(String report) {
    return ResultsFile.read(mixed.root.resolve(report))
        .metrics()
        .filter(MetricResult::moved)
        .map(metric -> metric.key().toString())
        .collect(toCollection(HashSet::new));
  }

  @ParameterizedTest
  @EnumSource
  void ofManyCasesOnlyTheTickedAreApproved(Browser.Make make) throws Exception {
    open(make, many, "index.html");
    assertApprovesTheTickedCases(13);
    toggle("s[n=0]");
    assertThat(browser.find("#command").getText()).endsWith("--suggested --except 's[n=0]'");
    assertApprovesTheTickedCases(12);
    browser.find(".tick-all").click();
    assertApprovesTheTickedCases(25);
    browser.find("a[data-verdict=regressed]").click();
    browser.find(".tick-none").click();
    assertThat(browser.texts("#ticked")).containsExactly("12 of 25, of which the filter hides 12");
    assertApprovesTheTickedCases(12);
  }

  @ParameterizedTest
  @EnumSource
  void theTicksTheOrderAndTheFilterOutlastSortingBackAndReloading(Browser.Make make)
      throws Exception {
    open(make, many, "index.html");
    browser.find(".tick-none").click();
    toggle("s[n=21]");
    browser.find("th:nth-child(3) button").click();
    browser.find("th:nth-child(3) button").click();
    toggle("s[n=2]");
    browser.find(".filter").sendKeys("n=2");
    List<String> order = browser.texts(".cases .name");
    assertThat(order).hasSize(6).startsWith("s[n=24]");
    browser.find(".cases a[href='cases/s.n=22.html']").click();
    for (Runnable leave :
        List.<Runnable>of(browser.driver.navigate()::back, browser.driver.navigate()::refresh)) {
      leave.run();
      assertThat(browser.texts(".cases .name")).isEqualTo(order);
      assertThat(browser.find(".filter").getDomProperty("value")).isEqualTo("n=2");
      assertThat(ticked()).containsExactly("s[n=21]", "s[n=2]");
      assertApprovesTheTickedCases(2);
    }
  }

  @Test
  void baselinesWithoutACaseHaveABoxOfTheirOwn() throws Exception {
    open(Browser.Make.CHROMIUM, many, "index.html");
    browser.find("#orphans").click();
    assertApprovesTheTickedCases(13, "retired");
    browser.find(".tick-none").click();
    assertApprovesTheTickedCases(0, "retired");
  }

  @ParameterizedTest
  @EnumSource
  void ofACaseOnlyTheTickedMetricsAreApproved(Browser.Make make) throws Exception {
    open(make, mixed, "cases/m.html");
    assertApprovesTheTickedMetrics(
        "halo calls",
        "halo [size=1024] calls",
        "f(int *) calls",
        "f(int *, 'x') calls",
        "ungated calls",
        "lost cells");
    browser.find(".tick-none").click();
    toggle("halo calls");
    toggle("f(int *) calls");
    assertApprovesTheTickedMetrics("halo calls", "f(int *) calls");
    browser.find(".tick-none").click();
    browser.find(".filter").sendKeys("1024");
    assertThat(browser.texts(".metrics .name")).containsOnly("halo size=1024");
    browser.find(".tick-all").click();
    assertApprovesTheTickedMetrics("halo [size=1024] calls");
  }

  @Test
  void withoutAReasonOrATickThereIsNoCommand() throws Exception {
    open(Browser.Make.CHROMIUM, mixed, "cases/m.html");
    browser.find("#reason").sendKeys(Keys.chord(Keys.CONTROL, "a"), " ");
    assertThat(browser.find("#command").getText()).startsWith("# Give a reason");
    assertThat(browser.find("#copy").isEnabled()).isFalse();
    browser.find("#reason").sendKeys("meant");
    browser.find(".tick-none").click();
    assertThat(browser.find("#command").getText()).isEqualTo("# Nothing is ticked.");
    assertThat(browser.find("#copy").isEnabled()).isFalse();
  }
}
