package dev.ranksum.report;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.testing.Browser;
import dev.ranksum.testing.Jenkins;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.TauFiles;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.openqa.selenium.Keys;
import org.openqa.selenium.WebElement;

class BrowserIT {
  private static Browser browser;

  private Sandbox project;
  private Path report;

  @BeforeAll
  static void startBrowser() throws Exception {
    browser = Browser.shared(Browser.Make.CHROMIUM);
  }

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder.resolve("it's here"));
    report = project.root.resolve("reports/latest");
    browser.console();
    browser.requests();
  }

  private void assertQuiet() throws IOException {
    assertThat(browser.console()).isEmpty();
    assertThat(browser.requests())
        .isNotEmpty()
        .allMatch(address -> address.matches("(file|data):.*"));
  }

  @Test
  void casesAreFilteredAndSortedFromTheKeyboard() throws IOException {
    ReportsTest.runEveryVerdict(project);
    browser.open(report.resolve("index.html"));
    assertThat(browser.texts(".cases .name"))
        .containsExactly("crashed", "counted", "needy", "steady");

    browser.find("th:nth-child(3) button").sendKeys(Keys.ENTER);
    assertThat(browser.texts(".cases .name"))
        .containsExactly("counted", "crashed", "needy", "steady");
    browser.find("th:nth-child(3) button").sendKeys(Keys.ENTER);
    assertThat(browser.texts(".cases .name"))
        .containsExactly("steady", "needy", "crashed", "counted");

    browser.find("select").sendKeys("skipped");
    assertThat(browser.texts(".cases .name")).containsExactly("needy");
    browser.find("select").sendKeys(Keys.HOME);
    browser.find(".filter").sendKeys("OPERATOR<<");
    assertThat(browser.texts(".cases .name")).containsExactly("counted");
    assertThat(browser.texts(".findings li")).anyMatch(text -> text.contains(ReportsTest.MARKUP));
    assertQuiet();
  }

  @Test
  void manyFailuresLeaveTheFirstRegressionInSightAndEveryFindingCanBeSearched() throws IOException {
    ChangedAnswersTest.solver(project, "slow", "", "alpha = 1\nomega = 10");
    project.runAndApprove();
    ChangedAnswersTest.solver(project, "slow", "", "alpha = 9\nomega = 11");
    project.scenario(
        "crash", "command: exit 1\nmatrix: {n: " + IntStream.range(0, 11).boxed().toList() + "}");
    project.ranksum("run").expect(FAILED);
    browser.open(report.resolve("index.html"));
    assertThat(browser.find("article.regressed").getLocation().y).isLessThan(600);
    assertThat(browser.texts(".cases .why")).noneMatch(why -> why.contains("omega"));
    browser.find(".filter").sendKeys("omega");
    assertThat(browser.texts(".cases .name")).containsExactly("slow");
    browser.find(".tally .failed").click();
    assertThat(browser.texts(".cases .name")).hasSize(11);
    assertQuiet();
  }

  @Test
  void theGatesAndACauseLeadToTheirCasesAndFitAPhone() throws Exception {
    String yaml =
        """
        matrix: {n: [1, 2, 3, 4]}
        repetitions: 1
        warmup: 0
        command: echo 10
        collect: {format: regex, pattern: '(?<value>.+)', measure: calls, kind: exact}
        tolerances: [{measure: calls, band: 1%}]
        """;
    project.scenario("s", yaml);
    project.printing("retired", "exact", "calls = 1");
    project.write(".gitignore", "reports/\n");
    project.git("init", "-b", "main");
    project.runAndApprove();
    project.commit();
    project.git("checkout", "-b", "change");
    project.shell("rm -r scenarios/retired; find baselines -name retired.json -delete");
    project.scenario("s", yaml.replace("1%", "5%").replace("echo 10", "echo 30"));
    project.ranksum("run", "--against", "main").expect(REGRESSED);

    browser.open(report.resolve("index.html").toUri().toString(), 390);
    assertThat(browser.texts(".gates .verdict")).containsExactly("loosened", "gone");
    assertThat(browser.texts(".gates .what").get(0))
        .contains("tolerance 1 % -> 5 %", "scenarios/s/s.scenario.yaml:6");
    assertThat(browser.texts(".gates a")).containsExactly("s[n=1]", "s[n=2]");
    browser.find(".gates summary").click();
    assertThat(browser.find(".gates details").getText()).contains("s[n=3], s[n=4]");
    assertThat(browser.texts(".echoes li"))
        .containsExactly("s[n=2], s[n=3], s[n=4]: main calls 10 -> 30 (+200 %)");
    assertThat(browser.find("html").getDomProperty("scrollWidth")).asInt().isLessThan(391);
    browser.find(".gates a").click();
    assertThat(browser.find("h1").getText()).contains("s[n=1]");
    assertQuiet();
  }

  @Test
  void theCautionFollowsTheTicks() throws IOException {
    ChangedAnswersTest.solver(project, "a", "", "energy is 1.000\ncalls = 1");
    ChangedAnswersTest.solver(project, "b", "", "calls = 1");
    project.runAndApprove();
    ChangedAnswersTest.solver(project, "a", "", "energy is 1.030\ncalls = 2");
    ChangedAnswersTest.solver(project, "b", "", "calls = 2");
    project.ranksum("run").expect(REGRESSED);
    for (String[] page :
        new String[][] {{"index.html", "a", "b"}, {"cases/a.html", "main energy", "main calls"}}) {
      browser.open(report.resolve(page[0]));
      assertThat(browser.texts("#caution"))
          .singleElement()
          .asString()
          .contains("main energy 1 -> 1.03");
      browser.find("[aria-label='Approve " + page[2] + "']").click();
      assertThat(browser.texts("#caution"))
          .singleElement()
          .asString()
          .contains("main energy 1 -> 1.03");
      browser.find("[aria-label='Approve " + page[2] + "']").click();
      browser.find("[aria-label='Approve " + page[1] + "']").click();
      assertThat(browser.texts("#caution")).isEmpty();
    }
    assertQuiet();
  }

  private void compareProfiles() throws IOException {
    for (int calls : List.of(10, 100)) {
      TauFiles.write(
          project.root.resolve("calls" + calls),
          4,
          rank ->
              List.of(
                  new TauFiles.Timer("MPI_Allreduce()", calls, 50L * calls),
                  new TauFiles.Timer(ReportsTest.MARKUP, 1, 900 + calls * rank)));
    }
    project.ranksum("compare", "calls10", "calls100").expect(REGRESSED);
  }

  @Test
  void theFirstScreenOfAComparisonNamesTheCallsAndTheRanks() throws IOException {
    compareProfiles();
    browser.open(report.resolve("index.html"));
    WebElement finding = browser.find(".findings li");
    assertThat(finding.getText())
        .contains("MPI_Allreduce() calls", "on all 4 ranks (each 10 -> 100)");
    assertThat(finding.getLocation().y).isLessThan(400);
    assertQuiet();
  }

  @Test
  void noPageIsWiderThanAPhone() throws IOException {
    compareProfiles();
    for (String page : List.of("index.html", "cases/compare.html")) {
      browser.open(report.resolve(page).toUri().toString(), 360);
      assertThat((Long) browser.driver.executeScript("return document.documentElement.scrollWidth"))
          .isLessThanOrEqualTo(360);
    }
    assertQuiet();
  }

  @ParameterizedTest
  @EnumSource
  void underJenkinssPolicyAllContentReadsAndNoDeadControlShows(Browser.Make make) throws Exception {
    ReportsTest.runEveryVerdict(project);
    Browser sandboxed = Browser.shared(make);
    try (Jenkins jenkins = new Jenkins(report)) {
      sandboxed.open(jenkins.address("index.html"), 1280);
      assertThat(sandboxed.texts(".cases .name")).hasSize(4);
      assertThat(sandboxed.texts("#command"))
          .containsExactly(
              "ranksum approve --from results.json --run "
                  + project.results().get("id").asText()
                  + " --reason WHY counted");
      assertThat(sandboxed.texts("input, select, button")).isEmpty();
      sandboxed.find(".tally .skipped").click();
      assertThat(sandboxed.texts(":target .name")).containsExactly("needy");
      sandboxed.open(jenkins.address("cases/counted.html"), 1280);
      assertThat(sandboxed.texts(".metrics .name"))
          .anyMatch(name -> name.contains(ReportsTest.MARKUP));
      assertThat(sandboxed.find(".bar circle").getCssValue("fill")).isEqualTo("rgb(179, 38, 30)");
    }
  }

  @Test
  void countedWorkShowsItsFlameGraphAndItsSourceAsTextOnAPhoneUnderJenkins() throws IOException {
    Tools.require("valgrind");
    Tools.require("g++");
    String added = "\tfor (int i = 0; i < 90000; i++) sum += i; // </script><b>&amp;\u0007";
    project.scenario("w", "build: g++ -O0 -g -o w w.cc\ncommand: ./w\ncollect: [{format: work}]");
    project.write(
        "scenarios/w/w.cc",
        """
        template <class T> T relax(T sum) {
          for (int i = 0; i < 900000; i++) sum ^= i;
          // here
          return sum;
        }
        int main() { return relax<long>(1) == 0; }
        """);
    project.runAndApprove();
    project.replace("scenarios/w/w.cc", "  // here", added);
    project.ranksum("run").expect(REGRESSED);
    JsonNode metric = project.metric("w", "application", "instructions");
    JsonNode relax = metric.at("/detail/breakdown/functions/0");
    double share = relax.get("value").asDouble() / metric.get("current").asDouble();

    try (Jenkins jenkins = new Jenkins(report)) {
      for (String page : List.of("index.html", "cases/w.html")) {
        browser.open(jenkins.address(page), 360);
        assertThat(browser.find("figure > .flame .gained title").getDomProperty("textContent"))
            .startsWith("relax<long>: ");
        double width = browser.find("figure > .flame .gained rect").getRect().getWidth();
        assertThat(width / browser.find("figure > .flame").getRect().getWidth())
            .isCloseTo(share, within(0.02));
        assertThat(browser.find("html").getDomProperty("scrollWidth")).asInt().isLessThan(361);
      }
      assertThat(browser.texts(".source .line")).containsExactly("1", "2", "3", "4", "5");
      assertThat(browser.texts(".source .gained code"))
          .containsExactly(added.replace("\u0007", "\\x07"));
      assertThat(browser.texts("[style]")).isEmpty();
    }
  }

  @Test
  void aMovedMpiCountShowsTheLineOfItsCall() throws IOException {
    Tools.require("mpicc");
    project.scenario(
        "m",
        "ranks: 2\nrepetitions: 1\ntolerances: [{kind: timed, gate: false}]\n"
            + "build: mpicc -g -o m m.c\nmpi: ./m\ncollect: {format: probe}");
    project.write(
        "scenarios/m/m.c",
        """
        #include <mpi.h>
        int main(void) {
          MPI_Init(0, 0);
          for (int i = 0; i < 3; i++)
            MPI_Barrier(MPI_COMM_WORLD);
          return MPI_Finalize();
        }
        """);
    project.runAndApprove();
    project.replace("scenarios/m/m.c", "i < 3", "i < 8");
    project.ranksum("run").expect(REGRESSED);
    browser.open(report.resolve("cases/m.ranks=2.html"));
    assertThat(browser.texts("#calls h3")).singleElement().asString().endsWith("MPI_Barrier calls");
    assertThat(browser.texts("#calls .gained td"))
        .containsExactly("+10", "5", "    MPI_Barrier(MPI_COMM_WORLD);");

    // Nothing tells which of two lines with one text and one count is the added one.
    String loop = "  for (int i = 0; i < 3; i++)\n    MPI_Barrier(MPI_COMM_WORLD);\n";
    project.replace("scenarios/m/m.c", loop.replace('3', '8'), loop + loop);
    project.ranksum("run").expect(REGRESSED);
    browser.open(report.resolve("cases/m.ranks=2.html"));
    assertThat(browser.texts("#calls .gained .line")).containsExactly("5", "7");
    assertThat(browser.texts("#calls .gained .amount")).containsExactlyInAnyOrder("+6", "or here");
    assertQuiet();
  }
}
