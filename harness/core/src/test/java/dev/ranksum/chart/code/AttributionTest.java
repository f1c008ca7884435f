package dev.ranksum.chart.code;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ranksum.chart.Charts;
import dev.ranksum.chart.code.FlameGraph.Box;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.testing.CallgrindFiles;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AttributionTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private static CallgrindFiles solver(long relax, long pack, long misses) {
    return new CallgrindFiles()
        .function("main", 100_000)
        .calls("pack", pack)
        .calls("relax", relax)
        .function("pack", pack, misses)
        .function("relax", relax);
  }

  private CaseResult result() {
    return ResultsFile.read(project.root.resolve("reports/latest")).cases().get(0);
  }

  private MetricByFunction compare(CallgrindFiles before, CallgrindFiles now) throws IOException {
    project.write("before/callgrind.out.1", before.text());
    project.write("now/callgrind.out.1", now.text());
    project.ranksum("compare", "before", "now");
    return MetricByFunction.ofWork(result()).orElseThrow();
  }

  @Test
  void resultsKeepHowEachCountBehavesAndThoseWithoutTheFieldReadTheSame() throws IOException {
    compare(solver(500_000, 250_000, 0), solver(700_000, 200_000, 900));
    List<Counting> stored = result().metrics().stream().map(MetricResult::counting).toList();
    assertThat(stored)
        .containsOnly(new Counting(0.01, true), new Counting(0.02, true), new Counting(0.05, true));

    JsonNode results = project.results();
    assertThat(results.findParents("counting"))
        .hasSameSizeAs(stored)
        .allSatisfy(detail -> ((ObjectNode) detail).remove("counting"));
    project.write("reports/latest/results.json", results.toString());
    assertThat(result().metrics()).map(MetricResult::counting).isEqualTo(stored);
  }

  @Test
  void framesAreAsWideAsTheirWorkAndMarkedByTheirOwnChange() throws IOException {
    MetricByFunction work = compare(solver(500_000, 250_000, 0), solver(700_000, 200_000, 0));
    assertThat(work.flame().boxes())
        .extracting(Box::label, Box::left, Box::width, Box::top, Box::style)
        .containsExactly(
            tuple("main", 0.0, 100.0, 0, "level"),
            tuple("▼ pack", 0.0, 20.0, 20, "lost shade2"),
            tuple("▲ relax", 20.0, 70.0, 20, "gained shade5"));
    assertThat(work.functions().rows())
        .containsExactly(
            new FunctionTable.Row("relax", "500 k", "700 k", "+200 k", "+24 %"),
            new FunctionTable.Row("pack", "250 k", "200 k", "-50 k", "-5.9 %"));
    assertThat(work.lines().listings())
        .flatExtracting(SourceLines.Listing::rows)
        .containsExactly(new SourceLines.Row(7, "", "gained", "+200 k", "no source text", false));
  }

  @Test
  void aChangeWithinTheBandIsNotClaimed() throws IOException {
    MetricByFunction work = compare(solver(700_000, 200_000, 0), solver(700_100, 200_000, 0));
    assertThat(work.flame().boxes()).extracting(Box::style).containsOnly("level");
    assertThat(work.functions().rows())
        .extracting(FunctionTable.Row::function, FunctionTable.Row::share)
        .containsExactly(tuple("relax", "70 %"), tuple("pack", "20 %"), tuple("main", "10 %"));
    assertThat(project.read("reports/latest/cases/compare.html"))
        .contains("The leading functions")
        .doesNotContain("gained", "that moved");
  }

  @Test
  void moreMissesAreExplainedByTheCycles() throws IOException {
    MetricByFunction work = compare(solver(700_000, 200_000, 10), solver(700_000, 200_000, 9000));
    assertThat(work.metric().key().measure()).isEqualTo("cycles");
    assertThat(work.functions().rows())
        .extracting(FunctionTable.Row::function)
        .containsExactly("pack");
  }

  @Test
  void anImprovementShowsTheLinesThatLost() throws IOException {
    SourceLines lines = compare(solver(700_000, 200_000, 0), solver(500_000, 250_000, 0)).lines();
    assertThat(lines.title()).contains("lost");
    assertThat(lines.listings()).extracting(SourceLines.Listing::function).containsExactly("relax");
  }

  @Test
  void aCycleOfCallsCountsItsWorkOnce() throws IOException {
    CallgrindFiles cycle =
        new CallgrindFiles()
            .function("main", 100)
            .calls("descend", 900)
            .function("descend", 100)
            .calls("restrict", 2000)
            .function("restrict", 200)
            .calls("descend", 1200)
            .calls("smooth", 600)
            .function("smooth", 600);
    assertThat(compare(cycle, cycle).flame().boxes())
        .extracting(Box::label, Box::width, Box::top)
        .containsExactly(
            tuple("main", 100.0, 0),
            tuple("descend", 90.0, 20),
            tuple("restrict", 80.0, 40),
            tuple("smooth", 60.0, 60));
  }

  private static CallgrindFiles manyKernels(long each) {
    CallgrindFiles file = new CallgrindFiles();
    for (int i = 0; i < 90; i++) {
      file.function("main", 1).calls("kernel" + i + "<T>".repeat(500), each);
      file.function("kernel" + i + "<T>".repeat(500), each);
    }
    return file;
  }

  @Test
  void shortenedListsCountTheRestAndThePageStaysSmall() throws IOException {
    MetricByFunction work = compare(manyKernels(1000), manyKernels(2000));
    assertThat(work.functions().rows().size() + work.functions().more()).isEqualTo(90);
    assertThat(work.lines().listings().size() + work.lines().more()).isEqualTo(90);
    assertThat(project.read("reports/latest/cases/compare.html"))
        .contains("And 80 more", "And 84 more")
        .hasSizeLessThan(100_000);
  }

  @Test
  void theSameWorkSpreadWorseIsShownByRank() throws IOException {
    for (int rank = 0; rank < 2; rank++) {
      String pid = "pid: " + (rank + 1);
      project.write(
          "before/callgrind.out." + rank,
          solver(1_700_000, 200_000, 0).text().replace("pid: 1", pid));
      project.write(
          "now/callgrind.out." + rank,
          solver(1_200_000 + rank * 1_000_000, 200_000, 0).text().replace("pid: 1", pid));
    }
    project.ranksum("compare", "before", "now");
    assertThat(new Charts(List.of()).of(result()))
        .singleElement()
        .extracting(figure -> figure.marks().stream().map(Figure.Mark::tip).toList())
        .asString()
        .contains("rank 0: 2 M, rank 1: 2 M, rank 0: 1.5 M, rank 1: 2.5 M");
    assertThat(project.read("reports/latest/index.html"))
        .contains("The instructions of each rank")
        .doesNotContain("Flame graph");
  }
}
