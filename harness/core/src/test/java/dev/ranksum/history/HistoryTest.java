package dev.ranksum.history;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.files.Trees;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Trend;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.stats.ChangePoints;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.text.Numbers;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class HistoryTest {
  private static final Band BAND = new Band(0.05, 0);

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private Trend trend(String measure) {
    RunResult run = ResultsFile.read(project.root.resolve("reports/latest"));
    CaseResult result = run.cases().get(0);
    return HistoryFolder.extend(project.root.resolve("past"), run, warning -> {})
        .of(
            result,
            result.metrics().stream()
                .filter(metric -> metric.key().measure().equals(measure))
                .findFirst()
                .orElseThrow())
        .orElseThrow();
  }

  private Sandbox.Result run(String kind, String line, String... options) throws IOException {
    project.printing("s", kind, line);
    project.write("ranksum.yaml", "defaults: {repetitions: 3}");
    return project.ranksum(
        Stream.concat(Stream.of("run", "--history", "past"), Stream.of(options))
            .toArray(String[]::new));
  }

  @Test
  void anApprovalAndAChangePointAreMarkedAtTheirRun() throws IOException {
    run("exact", "n = 1").expect(OK);
    project.ranksum("approve", "--reason", "first").expect(OK);
    run("exact", "n = 1").expect(OK);
    run("exact", "n = 5").expect(REGRESSED);
    project.ranksum("approve", "--reason", "<more>").expect(OK);
    run("exact", "n = 5").expect(OK);

    assertThat(trend("n").points())
        .extracting(Trend.Point::approval)
        .containsExactly("first", null, "<more>", null);
    assertThat(trend("n").changePoints()).containsExactly(2);
    assertThat(project.read("reports/latest/cases/s.html"))
        .contains("approved: &lt;more&gt;", "1 -&gt; 5 (+400 %) over 4 runs");
  }

  @Test
  void aCreepThatNoRunShowsIsOnTheOverview() throws IOException {
    for (int step = 0; step < 20; step++) {
      run("timed", "latency = " + (1000 + 10 * step) + ".000").expect(OK);
      Trees.delete(project.root.resolve("baselines"));
      project.ranksum("approve");
    }
    assertThat(project.read("reports/latest/index.html")).contains("Slow creep", "over 20 runs");
  }

  /** Such a series of a timing whose band is 5 %. */
  private static Trend timings(DoubleStream values) {
    List<Trend.Point> points =
        values.mapToObj(value -> new Trend.Point("abc", "", value, null)).toList();
    return new Trend(
        points,
        ChangePoints.inNoise(
            points.stream().mapToDouble(Trend.Point::value).toArray(), BAND::around));
  }

  @Test
  void aSteadyRiseIsACreepOfItsTrueSizeAndNoiseIsNone() throws IOException {
    run("timed", "latency = 1.000").expect(OK);
    MetricResult timing =
        ResultsFile.read(project.root.resolve("reports/latest"))
            .metrics()
            .filter(MetricResult::gated)
            .findFirst()
            .orElseThrow();
    assertThat(timing.band().relative()).isEqualTo(BAND.relative());
    Random random = new Random(1);
    for (int runs : List.of(9, 13, 41)) {
      Trend rise =
          timings(
              IntStream.range(0, runs)
                  .mapToDouble(run -> 1 + 0.025 * run + 0.001 * random.nextDouble()));
      assertThat(rise.hasCrept(timing)).isTrue();
      assertThat(rise.describe(timing))
          .contains(
              "(" + Numbers.change(rise.values().max() / rise.values().min() - 1) + ")",
              "little by little");
    }
    Trend step =
        timings(
            IntStream.range(0, 30)
                .mapToDouble(run -> (run < 15 ? 1 : 1.2) + 0.002 * random.nextDouble()));
    assertThat(step.describe(timing)).contains("(+20 %)", "a change point at abc #16");
    assertThat(
            IntStream.range(0, 1000)
                .filter(
                    i ->
                        timings(
                                DoubleStream.generate(() -> Math.exp(0.2 * random.nextGaussian()))
                                    .limit(6 + i % 95))
                            .hasCrept(timing))
                .count())
        .isLessThan(10);
  }

  @Test
  void timingsOfAnotherTestbedAreLeftOut() throws IOException {
    run("timed", "latency = 1.0", "--testbed", "one").expect(OK);
    run("timed", "latency = 9.0", "--testbed", "other").expect(OK);
    run("timed", "latency = 1.5", "--testbed", "one").expect(OK);
    assertThat(trend("latency").values().toArray()).containsExactly(1.0, 1.5);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "{\"schema_version\": 1, \"id\": ",
        "{\"schema_version\": 1}",
        "{\"schema_version\": 9}",
        "null",
        "\0\0\0"
      })
  void aDamagedRecordIsSkippedWithAWarning(String content) throws IOException {
    run("exact", "n = 1").expect(OK);
    project.write("past/20200101-000000-000-abcdef.json", content);
    project.write("past/notes.txt", "mine");
    run("exact", "n = 1").expect(OK, "warning: a record of the history is skipped", "abcdef.json");
    assertThat(trend("n").points()).hasSize(2);
    assertThat(project.read("past/notes.txt")).isEqualTo("mine");
  }

  @Test
  void runsAtTheSameTimeAllKeepTheirRecords() throws Exception {
    run("exact", "n = 1").expect(OK);
    List<CompletableFuture<Sandbox.Result>> runs =
        IntStream.range(0, 4)
            .mapToObj(
                i ->
                    CompletableFuture.supplyAsync(
                        () -> project.ranksum("run", "--history", "past"),
                        task -> new Thread(task).start()))
            .toList();
    runs.forEach(run -> assertThat(run.join().expect(OK).output()).doesNotContain("warning"));
    run("exact", "n = 1").expect(OK);
    assertThat(trend("n").points()).hasSize(6);
  }

  @Test
  void noiseAloneSeldomGivesAChangePoint() {
    Random random = new Random(1);
    long alarms =
        IntStream.range(0, 2000)
            .filter(
                i ->
                    !ChangePoints.inNoise(
                            DoubleStream.generate(() -> Math.exp(0.2 * random.nextGaussian()))
                                .limit(6 + i % 95)
                                .toArray(),
                            BAND::around)
                        .isEmpty())
            .count();
    assertThat(alarms).isLessThan(20);
  }

  @Property(seed = "1")
  void aClearStepIsFoundWhereItIs(
      @ForAll long seed,
      @ForAll @IntRange(min = 3, max = 40) int before,
      @ForAll @IntRange(min = 3, max = 40) int after) {
    Random random = new Random(seed);
    double[] values =
        IntStream.range(0, before + after)
            .mapToDouble(i -> (i < before ? 1 : 1.2) + 0.02 * random.nextDouble())
            .toArray();
    assertThat(ChangePoints.inNoise(values, BAND::around)).containsExactly(before);
  }
}
