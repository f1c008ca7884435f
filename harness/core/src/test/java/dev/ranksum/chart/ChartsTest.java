package dev.ranksum.chart;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.chart.draw.Abbreviations;
import dev.ranksum.chart.draw.Axis;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Ticks;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.TauFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ChartsTest {
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private Figure figure(String caseId, String title) {
    RunResult run = ResultsFile.read(project.root.resolve("reports/latest"));
    List<Figure> figures =
        new Charts(run.cases())
            .of(
                run.cases().stream()
                    .filter(result -> result.id().equals(caseId))
                    .findFirst()
                    .orElseThrow());
    assertThat(figures).extracting(Figure::title).anyMatch(found -> found.contains(title));
    return figures.stream()
        .filter(found -> found.title().contains(title))
        .findFirst()
        .orElseThrow();
  }

  private static List<String> tips(Figure figure, String style) {
    return figure.marks().stream()
        .filter(mark -> mark.style().contains(style))
        .map(Figure.Mark::tip)
        .toList();
  }

  private void table(String keys, String rows) throws IOException {
    project.write("scenarios/s/out.csv", "region,labels,rank,measure,value,unit\n" + rows);
    project.scenario(
        "s", "repetitions: 3\ncommand: cat out.csv\ncollect: [{format: csv}]\n" + keys);
  }

  @Test
  void oneSlowRankAmongThousandsKeepsItsOwnColumnAndThePageStaysSmall() throws IOException {
    for (boolean slow : List.of(false, true)) {
      TauFiles.write(
          project.root.resolve("side-" + slow),
          2000,
          rank ->
              IntStream.range(0, 30)
                  .mapToObj(
                      region ->
                          new TauFiles.Timer(
                              "stage" + region,
                              1,
                              1000
                                  + (rank * 31 + region) % 7
                                  + (slow && rank == 1234 && region == 7 ? 5000 : 0)))
                  .toList());
    }
    project
        .ranksum(
            "compare",
            "--old",
            "side-false",
            "side-false",
            "side-false",
            "--new",
            "side-true",
            "side-true",
            "side-true")
        .expect(REGRESSED);
    assertThat(tips(figure("compare", "by rank and region"), "shade5"))
        .containsExactly("rank 1234: +5 ms");
    assertThat(project.read("reports/latest/summary.md")).contains("stage7", "rank 1234");
    assertThat(Files.size(project.root.resolve("reports/latest/cases/compare.html")))
        .isLessThan(200_000);
  }

  @Test
  void thousandsOfLongNamesStayUnderTwoMegabytes() throws IOException {
    String name = "std::vector<T>&".repeat(60);
    table(
        "",
        IntStream.range(0, 3000).mapToObj(i -> name + i + ",,,calls,1,count\n").collect(joining()));
    project.ranksum("run").expect(OK);
    assertThat(project.read("reports/latest/cases/s.html"))
        .contains("less important metrics")
        .hasSizeLessThan(2_000_000);
  }

  @Test
  void theWaterfallAddsUpTheRegionsOnTheRankThatLostMost() throws IOException {
    table("", "a,,0,time,1.000,s\na,,1,time,1.000,s\nb,,0,time,2.000,s\nb,,1,time,2.000,s\n");
    project.runAndApprove();
    table("", "a,,0,time,1.000,s\na,,1,time,5.000,s\nb,,0,time,1.500,s\nb,,1,time,1.500,s\n");
    project.ranksum("run").expect(REGRESSED);
    assertThat(figure("s", "regions behind").labels())
        .extracting(Figure.Label::text)
        .containsSubsequence("+4 s", "-500 ms", "+3.5 s");
    assertThat(
            Charts.slowestRanks(
                ResultsFile.read(project.root.resolve("reports/latest")).cases().get(0)))
        .containsExactly(new MovedRank(1, "a", "1 s", "5 s", "+4 s"));
  }

  @Test
  void theMatrixOutlinesThePairThatChanged() throws IOException {
    String rows =
        "m,peer=0,0,bytes,0,B\nm,peer=0,1,bytes,100,B\nm,peer=1,0,bytes,SENT,B\nm,peer=1,1,bytes,0,B\n";
    table("", rows.replace("SENT", "100"));
    project.runAndApprove();
    table("", rows.replace("SENT", "900"));
    project.ranksum("run").expect(REGRESSED);
    assertThat(tips(figure("s", "Bytes between ranks"), "outlined"))
        .containsExactly("rank 0 to rank 1: 900 B");
  }

  @Test
  void curvesMarkTheSizesAndTheRanksThatGotWorse() throws IOException {
    String rows =
        "p,size=0,,time,1.000,us\np,size=1024,,time,2.000,us\np,size=1048576,,time,LARGE,us\n";
    table("ranks: [2, 4]", rows.replace("LARGE", "100.0"));
    project.runAndApprove();
    table("ranks: [2, 4]", rows.replace("LARGE", "300.0"));
    project.ranksum("run").expect(REGRESSED);
    assertThat(tips(figure("s[ranks=4]", "over message size"), "rise"))
        .singleElement()
        .asString()
        .startsWith("1 MiB: 100 us -> 300 us");
    assertThat(tips(figure("s[ranks=4]", "[size=1048576] time over ranks"), "rise")).hasSize(2);
  }

  @Test
  void fileTimeIsSplitAndSizesComeInOrder() throws IOException {
    table(
        "",
        "MPI_File_write,,,time,1,s\nMPI_File_write,,,posix_time,3,s\nw,sizes=256K+,,requests,1,count\nw,sizes=4K-64K,,requests,2,count\nw,sizes=0-4K,,requests,3,count\n");
    project.ranksum("run").expect(OK);
    assertThat(tips(figure("s", "MPI-IO"), "hollow")).containsExactly("POSIX: 3 s");
    assertThat(tips(figure("s", "sizes of requests"), "solid")).containsExactly("3", "2", "1");
  }

  @Test
  void aFigureOfRanksSaysWhyItCanDisagreeWithTheTable() throws IOException {
    // Each launch has another slow rank, so no rank's median is as high as the median maximum.
    for (int launch = 0; launch < 3; launch++) {
      int slow = launch;
      TauFiles.write(
          project.root.resolve("old" + launch),
          3,
          rank -> List.of(new TauFiles.Timer("wait", 1, 2000)));
      TauFiles.write(
          project.root.resolve("new" + launch),
          3,
          rank -> List.of(new TauFiles.Timer("wait", 1, rank == slow ? 9000 : 1000)));
    }
    project
        .ranksum("compare", "--old", "old0", "old1", "old2", "--new", "new0", "new1", "new2")
        .expect(REGRESSED);
    Figure map = figure("compare", "time, by rank and region");
    assertThat(tips(map, "fall")).hasSize(3);
    assertThat(map.caption()).contains("its median over the launches", "each launch's max");
  }

  @Test
  void aCountsSumAndMaximumHaveTitlesOfTheirOwnAndAreDrawnOnceWhereTheyAgree() throws IOException {
    String rows =
        """
        a,size=1,0,calls,#,count
        a,size=1,1,calls,1,count
        a,size=2,0,calls,#,count
        a,size=2,1,calls,1,count
        b,size=1,0,calls,#,count
        b,size=2,0,calls,#,count
        """;
    table("", rows.replace("#", "1"));
    project.runAndApprove();
    table("", rows.replace("#", "5"));
    project.ranksum("run").expect(REGRESSED);
    List<CaseResult> cases = ResultsFile.read(project.root.resolve("reports/latest")).cases();
    assertThat(new Charts(cases).of(cases.get(0)))
        .extracting(Figure::title)
        .filteredOn(title -> title.contains("message size"))
        .containsExactlyInAnyOrder(
            "a calls (sum) over message size",
            "a calls (max) over message size",
            "b calls (sum) over message size");
  }

  @Test
  void aRowTellsAChangeAcrossZeroAndWhatLetAValuePass() throws IOException {
    project.printing("s", "result", "drift = -0.04\nmass = 1.23456789012");
    project.runAndApprove();
    project.printing("s", "result", "drift = 5.04\nmass = 1.23456789013");
    project.ranksum("run").expect(REGRESSED, "-0.04 -> 5.04 (+5.08)");
    assertThat(project.read("reports/latest/cases/s.html"))
        .contains("with a band of last digit, 1e-11");
  }

  @Test
  void ticksThatDifferOnlyInLateDigitsCountFromTheFirst() {
    Ticks close =
        Ticks.of(new Axis(493_827_156_590.0, 493_827_157_010.0, false, 0, 100), "B", "bytes");
    assertThat(close.title()).isEqualTo("bytes, from 493.8271566 GB");
    assertThat(close.labels().values())
        .containsExactly("0", "+100 B", "+200 B", "+300 B", "+400 B");
    Ticks rates = Ticks.of(new Axis(0, 1.6e9, false, 0, 100), "flop/s", "rate");
    assertThat(rates.title()).isEqualTo("rate (flop/s)");
    assertThat(rates.labels().values()).containsExactly("0", "500 M", "1 G", "1.5 G");
  }

  @Property(seed = "1", tries = 300)
  void namesThatDifferStayDistinctAndShort(
      @ForAll @Size(max = 12) Set<@Size(max = 8) List<Boolean>> spellings,
      @ForAll @IntRange(min = 6, max = 24) int most) {
    List<String> names =
        spellings.stream()
            .map(
                parts ->
                    parts.stream()
                        .map(part -> part ? "Solver::" : "\uD835\uDF0Cx")
                        .collect(joining()))
            .toList();
    assertThat(Abbreviations.of(names, most))
        .hasSameSizeAs(names)
        .doesNotHaveDuplicates()
        .allMatch(name -> name.codePointCount(0, name.length()) <= most);
  }

  @Property(seed = "1")
  void anAxisHoldsEveryValueAndItsTicksDiffer(
      @ForAll @Size(min = 1, max = 4) List<Double> values,
      @ForAll @IntRange(min = -300, max = 0) int exponent) {
    double[] scaled =
        values.stream().mapToDouble(value -> value * Math.pow(10, exponent)).toArray();
    Axis axis = Axis.fitting(Arrays.stream(scaled).summaryStatistics(), 10, 400);
    for (double value : scaled) {
      assertThat(axis.at(value)).isBetween(10.0, 400.0);
    }
    assertThat(axis.ticks("s").values()).doesNotHaveDuplicates().hasSizeLessThan(7);
  }
}
