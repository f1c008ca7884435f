package dev.ranksum.report;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static dev.ranksum.report.ShownFigure.assertNumbers;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.chart.Reductions;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.testing.Browser;
import dev.ranksum.testing.Npy;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.text.NaturalOrder;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Holds the numbers in each figure, as a browser shows them, to those of {@code results.json}. */
class FiguresIT {
  private static final int RANKS = 12;
  private static final String INTERIOR = "ElementAssembler::assemble_matrix_interior(Mesh const&)";
  private static final String BOUNDARY = "ElementAssembler::assemble_matrix_boundary(Mesh const&)";
  private static Sandbox project;

  private Browser browser;

  /** The job gets faster since a region vanishes, and all else gets worse. */
  private static String table(int factor) {
    StringBuilder rows = new StringBuilder("region,labels,rank,measure,value,unit\n");
    for (int rank = 0; rank < RANKS; rank++) {
      rows.append(
          """
          INTERIOR,,#,time,%d.000,ms
          BOUNDARY,,#,time,%d.000,ms
          INTERIOR,,#,calls,%d,count
          BOUNDARY,,#,calls,%d,count
          halo,peer=%d,#,bytes,%d,B
          disk,,#,bytes,%d,B
          log,,#,events,%d,count
          """
              .formatted(
                  100 * factor + rank * factor,
                  40 * factor - rank,
                  10 * factor + rank * factor,
                  5 * factor + rank,
                  (rank + 1) % RANKS,
                  rank == 7 ? 1000 * factor : 1000,
                  123_456_789_000L + 100L * factor,
                  factor)
              .replace("#", Integer.toString(rank)));
      if (factor == 1) {
        rows.append("vanishing,," + rank + ",time,5.000,s\n");
      }
    }
    return (rows
            + """
        job,,,time,%d.000,s
        Latency,size=8,,latency,%d.000,us
        Latency,size=1024,,latency,%d.000,us
        write,sizes=0-4K,,requests,%d,count
        write,sizes=4K+,,requests,7,count
        MPI_File_write,phase=a,,time,%d.000,s
        MPI_File_write,phase=a,,posix_time,3.000,s
        """
                .formatted(factor == 1 ? 6 : 2, 2 * factor, 5 * factor, 20 * factor, factor))
        .replace("INTERIOR", INTERIOR)
        .replace("BOUNDARY", BOUNDARY);
  }

  @BeforeAll
  static void run(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.scenario(
        "s", "repetitions: 3\nwarmup: 0\ncommand: cat out.csv\ncollect: [{format: csv}]");
    project.write("scenarios/s/out.csv", table(1));
    project.runAndApprove("--history", "past");
    project.write("scenarios/s/out.csv", table(3));
    project.ranksum("run", "--history", "past", "--no-confirm").expect(FAILED);
  }

  private void open(Browser.Make make, int width) throws Exception {
    browser = Browser.shared(make);
    browser.open(project.root.resolve("reports/latest/cases/s.html").toUri().toString(), width);
  }

  private ShownFigure figure(String title) {
    return new ShownFigure(browser, title);
  }

  /** A count by its sum, and of several labels in their order. */
  private static List<JsonNode> metrics(String region, String measure) throws IOException {
    return project
        .result("s")
        .get("metrics")
        .valueStream()
        .filter(
            metric ->
                metric.get("region").asText().equals(region)
                    && metric.get("measure").asText().equals(measure))
        .filter(
            metric ->
                !metric.get("kind").asText().equals("exact")
                    || metric.get("reduce").asText().equals("sum"))
        .sorted(
            Comparator.comparing(metric -> metric.get("labels").toString(), NaturalOrder::compare))
        .toList();
  }

  private static JsonNode metric(String region, String measure) throws IOException {
    return metrics(region, measure).get(0);
  }

  private static double on(JsonNode metric, String side, int rank) {
    JsonNode bins = metric.get("detail").path(side).path("bins");
    return bins.path(bins.size() == 1 ? 0 : rank).asDouble();
  }

  private static DoubleStream changeByRank(JsonNode metric) {
    return IntStream.range(0, RANKS)
        .mapToDouble(rank -> on(metric, "ranks", rank) - on(metric, "baseline_ranks", rank));
  }

  private static double change(JsonNode metric) {
    return metric.path("current").asDouble() - metric.path("baseline").asDouble();
  }

  private static DoubleStream sides(List<JsonNode> metrics) {
    return metrics.stream()
        .flatMapToDouble(
            metric ->
                DoubleStream.of(
                    metric.get("baseline").asDouble(), metric.get("current").asDouble()));
  }

  @ParameterizedTest
  @EnumSource
  void theWaterfallsAddUpToTheWhole(Browser.Make make) throws Exception {
    open(make, 1280);
    ShownFigure time = figure("The regions behind the change in time");
    double[] means =
        Stream.of(metric(INTERIOR, "time"), metric(BOUNDARY, "time"), metric("vanishing", "time"))
            .mapToDouble(metric -> changeByRank(metric).average().orElseThrow())
            .toArray();
    double job = change(metric("job", "time"));
    assertThat(job).isNegative();
    assertNumbers(
        time.tips(""),
        DoubleStream.concat(
            Arrays.stream(means), DoubleStream.of(job - Arrays.stream(means).sum(), job)));
    assertThat(time.tips(".fall")).containsExactly("vanishing: -5 s");
    assertThat(time.texts("text"))
        .anyMatch(name -> name.contains("interior"))
        .anyMatch(name -> name.contains("boundary"))
        .contains("change in time");
    assertThat(time.texts(".legend li")).hasSize(4);

    double interior = change(metric(INTERIOR, "calls"));
    double boundary = change(metric(BOUNDARY, "calls"));
    assertNumbers(
        figure("The regions behind the change in calls").tips(""),
        DoubleStream.of(interior, boundary, interior + boundary));
  }

  @ParameterizedTest
  @EnumSource
  void theFiguresOfRanksShowEachRanksValues(Browser.Make make) throws Exception {
    open(make, 1280);
    JsonNode interior = metric(INTERIOR, "time");
    assertNumbers(
        figure("Change in time, by rank and region").tips(""),
        Stream.of(metric("vanishing", "time"), interior, metric(BOUNDARY, "time"))
            .flatMapToDouble(FiguresIT::changeByRank));
    assertNumbers(
        figure("The slowest ranks").texts("td.number"),
        IntStream.of(11, 10, 9, 8, 7)
            .boxed()
            .flatMapToDouble(
                rank -> {
                  double before = on(interior, "baseline_ranks", rank);
                  return DoubleStream.of(
                      rank,
                      before,
                      on(interior, "ranks", rank),
                      on(interior, "ranks", rank) - before);
                }));

    List<JsonNode> peers = metrics("halo", "bytes");
    ShownFigure matrix = figure("Bytes between ranks");
    assertNumbers(
        matrix.tips(""),
        Stream.of("baseline_ranks", "ranks")
            .flatMapToDouble(
                side ->
                    IntStream.range(0, RANKS)
                        .mapToDouble(rank -> on(peers.get((rank + 1) % RANKS), side, rank))));
    assertThat(matrix.tips(".outlined")).containsExactly("rank 7 to rank 8: 3 kB");
    assertThat(project.result("s").get("findings").toString())
        .contains("1 kB -> 3 kB (+200 %), on rank 7 of 12")
        .contains("(each 123.4567891 GB -> 123.4567893 GB)");
  }

  @ParameterizedTest
  @EnumSource
  void theOtherFiguresShowBothSides(Browser.Make make) throws Exception {
    open(make, 1280);
    assertThat(browser.texts("figure h3")).doesNotHaveDuplicates();
    ShownFigure curve = figure("Latency over message size");
    assertNumbers(bothSides(curve), sides(metrics("Latency", "latency")));
    assertThat(curve.texts(".legend li")).contains("now", "baseline", "regressed");
    assertNumbers(figure("The sizes of requests").tips(""), sides(metrics("write", "requests")));
    ShownFigure layers = figure("MPI-IO: its own time, and the POSIX time beneath");
    assertNumbers(layers.tips(".solid"), sides(metrics("MPI_File_write", "time")));
    assertNumbers(layers.tips(".hollow"), sides(metrics("MPI_File_write", "posix_time")));

    RunResult run = ResultsFile.read(project.root.resolve("reports/latest"));
    Reductions names = new Reductions(run.cases().get(0));
    List<String> titles = browser.texts("figure h3");
    Set<String> checked = new HashSet<>();
    for (MetricResult metric : run.cases().get(0).metrics()) {
      String launches = names.title(metric) + ", launch by launch";
      if (titles.contains(launches) && checked.add(launches)) {
        assertNumbers(
            figure(launches).tips(".dot"),
            DoubleStream.concat(metric.baselineSamples().stream(), metric.samples().stream()));
      }
      String history = names.title(metric) + " over commits";
      if (titles.contains(history) && checked.add(history)) {
        assertNumbers(
            figure(history).tips(":is(.dot, .approved)").stream()
                .map(tip -> tip.replaceFirst("; approved.*", ""))
                .toList(),
            DoubleStream.of(metric.baseline(), metric.current()));
      }
    }
    assertThat(checked).hasSize(4 + 6);
  }

  @Test
  void aCurveOverRanksShowsEachCase(@TempDir Path folder) throws Exception {
    Sandbox study = new Sandbox(folder);
    study.scenario(
        "s",
        "matrix: {ranks: [1, 2, 4]}\nrepetitions: 1\nwarmup: 0\ncommand: echo $((10 * {{ ranks }}))\n"
            + "collect: {format: regex, pattern: '(?<value>.+)', measure: calls, kind: exact}");
    study.runAndApprove();
    study.replace("scenarios/s/s.scenario.yaml", "10 *", "7 + 30 *");
    study.ranksum("run").expect(REGRESSED);
    browser = Browser.shared(Browser.Make.CHROMIUM);
    browser.open(study.root.resolve("reports/latest/cases/s.ranks=2.html"));
    List<JsonNode> calls = new ArrayList<>();
    for (int ranks : List.of(1, 2, 4)) {
      calls.add(study.metric("s[ranks=" + ranks + "]", "main", "calls"));
    }
    assertNumbers(bothSides(figure("main calls over ranks")), sides(calls));
  }

  private static List<String> bothSides(ShownFigure curve) {
    return curve.tips(".rise").stream()
        .flatMap(tip -> Stream.of(tip.replaceFirst(" \\(.*", "").split(" -> ")))
        .toList();
  }

  @Test
  void aFieldsScalesAndBandAreThoseOfTheResults(@TempDir Path folder) throws Exception {
    Sandbox fields = new Sandbox(folder);
    double[] cells = IntStream.range(0, 48).mapToDouble(cell -> 0.5 + cell).toArray();
    Npy.write(folder.resolve("old/theta.npy"), cells, 6, 8);
    cells[19] += 0.25;
    Npy.write(folder.resolve("new/theta.npy"), cells, 6, 8);
    fields.ranksum("compare", "old/theta.npy", "new/theta.npy").expect(REGRESSED);
    JsonNode difference = fields.metric("compare", "values", "field").get("difference");
    double low = difference.at("/picture/low").asDouble();
    double high = difference.at("/picture/high").asDouble();
    double most = difference.at("/worst/change").asDouble();

    browser = Browser.shared(Browser.Make.CHROMIUM);
    browser.open(folder.resolve("reports/latest/cases/compare.html").toUri().toString(), 390);
    String scale = "text:nth-last-of-type(-n + 3)";
    assertNumbers(figure("Now").texts(scale), DoubleStream.of((low + high) / 2, high, low));
    assertNumbers(figure("Difference").texts(scale), DoubleStream.of(0, most, -most));
    assertThat(figure("Difference").texts("figcaption").get(0))
        .contains(difference.at("/worst/at").asText());
    assertThat(browser.texts("td.band")).containsExactly("1e-10 %");
    assertThat(unreadableLabels()).isEmpty();
  }

  /** Those that are too small, or leave their figure. */
  private List<String> unreadableLabels() {
    return browser.strings(
        """
        return [...document.querySelectorAll('.chart text')].filter(text => {
          const { left, right } = text.getBoundingClientRect();
          const frame = text.closest('figure').getBoundingClientRect();
          const size = parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a;
          return size < 10.5 || left < frame.left || right > frame.right;
        }).map(text => text.textContent)
        """);
  }

  @Test
  void noColumnIsCutOffAndFiguresCanBeReadOnAPhone() throws Exception {
    for (int width : List.of(1280, 390)) {
      open(Browser.Make.CHROMIUM, width);
      assertThat(
              browser.strings(
                  """
          return [document.documentElement, ...document.querySelectorAll('.scroll')]
            .filter(box => box.scrollWidth > box.clientWidth).map(box => box.textContent)
          """))
          .as("cut off at %d px", width)
          .isEmpty();
      assertThat(unreadableLabels()).isEmpty();
    }
    browser.open(project.root.resolve("reports/latest/index.html").toUri().toString(), 390);
    assertThat(browser.texts("th button")).containsExactly("Verdict", "Case");
  }
}
