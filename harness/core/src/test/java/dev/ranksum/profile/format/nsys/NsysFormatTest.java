package dev.ranksum.profile.format.nsys;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.testing.Rows;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.IntFunction;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.LongRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class NsysFormatTest {
  private static final String TIMES = "Time (%),Total Time (ns),COUNT,Avg (ns),Min (ns),Max (ns),";

  private static String times(String counted, String name, int count) {
    return TIMES.replace("COUNT", counted)
        + "Name\n100.0,900,"
        + count
        + ",9.0,9,9,"
        + name
        + "\n\n";
  }

  @Property(seed = "1", tries = 200)
  void eachLayoutAndLocaleGivesTheExactCounts(
      @ForAll @LongRange(min = 1, max = 99_999_999_999L) long kilobytes,
      @ForAll @IntRange(min = 1) int count,
      @ForAll @IntRange(max = 4) int locale,
      @ForAll @IntRange(max = 3) int layout)
      throws IOException {
    Locale local = Locale.forLanguageTag(List.of("en", "de", "fr", "de-CH", "sv").get(locale));
    String size = String.format(local, "%,.3f", kilobytes / 1e3);
    String row =
        List.of(
                " %s  %s  %s  %s  %s  %s\n",
                "| %s | %s | %s | %s | %s | %s |\n",
                "\"%s\",\"%s\",\"%s\",\"%s\",\"%s\",%s\n",
                "%s\t%s\t%s\t%s\t%s\t%s\n")
            .get(layout);
    Rows rows =
        Rows.of(
            row.formatted("Total (MB)", "Count", "Avg (MB)", "Min (MB)", "Max (MB)", "Operation")
                + row.formatted(
                    size,
                    String.format(local, "%,d", count),
                    size,
                    size,
                    size,
                    "[CUDA memcpy DtoH]"));
    assertThat(rows.get("[CUDA memcpy Device-to-Host]||0|bytes")).isEqualTo(kilobytes * 1e3);
    assertThat(rows.get("[CUDA memcpy Device-to-Host]||0|calls")).isEqualTo(count);
  }

  @Test
  void whatDependsOnTimingIsNotGated() throws IOException {
    Rows rows =
        Rows.of(
            times("Num Calls", "cudaEventQuery", 7)
                + times("Num Calls", "poll", 7)
                + times("Count", "[CUDA Unified Memory memcpy HtoD]", 7));
    assertThat(rows.measures)
        .hasEntrySatisfying(
            "cudaEventQuery||0|calls", calls -> assertThat(calls.gate()).isEqualTo(Gate.WHEN_NAMED))
        .hasEntrySatisfying(
            "[CUDA memcpy Unified Host-to-Device]||0|calls",
            calls -> assertThat(calls.gate()).isEqualTo(Gate.WHEN_NAMED));
    assertThat(rows.leftOut).containsExactly("the table that begins with \"poll\"");
  }

  @Test
  void aFunctionIsGatedUnlessItIsKnownToVary() throws IOException {
    for (String name : List.of("cudaFree", "cudaStreamCreate", "cuStreamQuery_ptsz", "cuInit")) {
      assertThat(Rows.of(times("Num Calls", name, 7)).measures.get(name + "||0|calls").gate())
          .isEqualTo(name.startsWith("cuda") ? Gate.ALWAYS : Gate.WHEN_NAMED);
    }
  }

  @Property(seed = "2", tries = 100)
  void theOrderAndCaseOfColumnsAndTheEndsOfLinesDoNotMatter(
      @ForAll long seed, @ForAll boolean trails, @ForAll boolean ends, @ForAll boolean shouts)
      throws IOException {
    List<String> columns =
        new ArrayList<>(
            List.of(
                "Time (%)=100.0",
                "Total Time (us)=1250",
                "Instances=125",
                "Avg (us)=10.0",
                "Max (us)=12",
                "Name=relax",
                "Remark=as before"));
    Collections.shuffle(columns, new Random(seed));
    String separator = List.of(",", ";", "\t").get(Math.floorMod(seed, 3));
    IntFunction<String> line =
        side ->
            String.join(separator, columns.stream().map(one -> one.split("=", 2)[side]).toList())
                + (trails ? separator : "");
    String headings = line.apply(0);
    Rows rows =
        Rows.of(
            (shouts ? headings.toUpperCase(Locale.ROOT) : headings.toLowerCase(Locale.ROOT))
                + "\n"
                + line.apply(1)
                + (ends ? "\n" : ""));
    assertThat(rows.get("GPU kernels|label=relax|0|calls")).isEqualTo(125);
    assertThat(rows.get("GPU kernels||0|time")).isEqualTo(0.00125);
  }

  @Test
  void aCountThatHasLostItsLastDigitsIsRefused() {
    assertThatThrownBy(
            () -> Rows.of("Name,Time (%),Total Time (ns),Avg (ns),Instances\nf,100.0,1250,10.0,12"))
        .hasMessageContaining("no line end");
  }

  @Test
  void aTableThatRepeatsAnotherIsNotCountedTwice() throws IOException {
    String mixed = times("Instances", "CUDA_KERNEL,relax", 5).replace("Name", "Category,Operation");
    assertThat(Rows.of(mixed + times("Instances", "relax", 5)).get("GPU kernels||0|calls"))
        .isEqualTo(5);
  }

  @Test
  void aProfileWithoutCudaIsRefused() {
    assertThatThrownBy(() -> Rows.of(times("Num Calls", "poll", 7)))
        .hasMessageContaining("no kernel, copy or CUDA function");
  }

  @Test
  void oneMoreLaunchIsRedAndSoIsALostTable(@TempDir Path folder) throws IOException {
    Sandbox project = new Sandbox(folder);
    String functions = times("Num Calls", "cudaMalloc", 1);
    project.write("old.txt", functions + times("Instances", "relax", 1000));
    project.write("more.txt", functions + times("Instances", "relax", 1001));
    project.write("lost.txt", functions);
    project.write("renamed.txt", functions + times("Instances", "relax_46_gpu", 1000));
    project.ranksum("compare", "old.txt", "renamed.txt", "--gate", "exact").expect(OK);
    project.ranksum("compare", "old.txt", "old.txt", "--gate", "exact").expect(OK);
    project
        .ranksum("compare", "old.txt", "more.txt", "--gate", "exact")
        .expect(REGRESSED, "GPU kernels calls", "label \"relax\"");
    Sandbox.Result lost = project.ranksum("compare", "old.txt", "lost.txt", "--gate", "exact");
    assertThat(lost.exitCode()).isNotZero();
    assertThat(lost.output()).contains("nsys [of=kernels] tables");
  }
}
