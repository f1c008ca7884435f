package dev.ranksum.profile.format.timing;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.testing.Rows;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds each layout to the values in {@code values.tsv}, as it is and after harm. */
class ProfilerReportsTest {
  /** These have no end mark, and a cut between two rows cannot be seen. */
  private static final Set<String> ENDLESS =
      Set.of("runtime-report.txt", "sample-report.txt", "gptl-summary.txt");

  @TempDir Path folder;

  private static List<String[]> values() {
    return text("values.tsv").lines().skip(1).map(line -> line.split("\t", -1)).toList();
  }

  static Stream<Arguments> reports() {
    return values().stream()
        .map(row -> List.of(row[0], row[1]))
        .distinct()
        .map(pair -> Arguments.of(pair.get(0), pair.get(1)));
  }

  private static String text(String file) {
    return Resource.text(ProfilerReportsTest.class, file);
  }

  private static void assertValues(String file, Rows rows) {
    for (String[] row : values()) {
      if (row[0].equals(file)) {
        assertThat(rows.get(row[2]))
            .as(row[2])
            .isCloseTo(Double.parseDouble(row[3]), within(1e-12));
      }
    }
  }

  private Sample sample(String... settings) throws IOException {
    return Rows.open(List.of(folder), Rows.settings(settings)).sample();
  }

  private void write(String name, String text) throws IOException {
    Files.writeString(folder.resolve(name), text);
  }

  @ParameterizedTest
  @MethodSource("reports")
  void isRecognisedByContentAndRead(String file, String format) throws IOException {
    write("output", text(file));
    assertThat(sample().source()).isEqualTo(format);
    assertValues(file, Rows.read(folder));
  }

  @ParameterizedTest
  @MethodSource("reports")
  void otherOutputTagsAndLineEndsDoNotMatter(String file, String format) throws IOException {
    assertValues(file, Rows.of(text(file).replace("\n", "\r\n"), "format=" + format));
    if (!file.endsWith(".xml")) {
      assertValues(
          file, Rows.of("\uFEFFsrun: job 4711 queued\n" + text(file).replace(' ', '\u00a0')));
      assertValues(file, Rows.of(text(file).replaceAll("(?m)^", " 0: ")));
      assertValues(file, Rows.of(text(file).replaceAll("(?m)^", "[1,0]<stdout>:")));
    }
  }

  @ParameterizedTest
  @MethodSource("reports")
  void aCutFileGivesRightValuesOrSaysSo(String file, String format) throws IOException {
    Rows whole = Rows.of(text(file));
    Random random = new Random(1);
    for (int i = 0; i < 60; i++) {
      String cut = text(file).substring(0, random.nextInt(text(file).length()));
      try {
        Rows rows = Rows.of(cut, "format=" + format);
        if (rows.notes.stream().noneMatch(note -> note.contains("cut short"))) {
          rows.values.keySet().removeIf(key -> ENDLESS.contains(file) && key.contains("|sum|"));
          assertThat(whole.values).as(cut).containsAllEntriesOf(rows.values);
        }
      } catch (CaseFailure refusal) {
        assertThat(refusal).hasMessageMatching("(?s).*\\.txt:\\d+: .*");
      }
    }
  }

  @ParameterizedTest
  @MethodSource("reports")
  void aDamagedCharacterNeverCrashesTheReader(String file, String format) {
    Random random = new Random(2);
    for (int i = 0; i < 100; i++) {
      StringBuilder text = new StringBuilder(text(file));
      text.setCharAt(random.nextInt(text.length()), "\uFFFD \n,9-".charAt(i % 6));
      Throwable thrown = catchThrowable(() -> Rows.of(text.toString(), "format=" + format));
      if (thrown != null) {
        assertThat(thrown)
            .as(text.toString())
            .isInstanceOf(CaseFailure.class)
            .hasMessageContaining(".txt:");
      }
    }
  }

  @ParameterizedTest
  @MethodSource("reports")
  void aDamagedDigitIsNeverReadAsAnotherNumber(String file, String format) throws IOException {
    Rows whole = Rows.of(text(file));
    Matcher decimals = Pattern.compile("\\.\\d").matcher(text(file));
    while (decimals.find()) {
      StringBuilder text = new StringBuilder(text(file));
      text.setCharAt(decimals.end() - 1, '\uFFFD');
      try {
        assertThat(Rows.of(text.toString(), "format=" + format).values)
            .as(text.toString())
            .isEqualTo(whole.values);
      } catch (CaseFailure refusal) {
        assertThat(refusal).hasMessageContaining(".txt:");
      }
    }
  }

  @Test
  void aSecondReportIsAnotherExperiment() throws IOException {
    Rows rows = Rows.of(text("petsc.txt") + text("petsc.txt").replace("6.0000e+00", "9.0000e+00"));
    assertThat(rows.get("Solve: inner||mean|time")).isEqualTo(6);
    assertThat(rows.get("Solve: inner|report=2|mean|time")).isEqualTo(9);
    assertThatThrownBy(() -> Rows.of(text("runtime-report.txt").repeat(2)))
        .hasMessageContaining("second profile");
  }

  @Test
  void inclusiveTimesAreToldByTheirSharesOrByTheKey() throws IOException {
    String report = text("runtime-report.txt");
    assertThat(
            Rows.of(report.replace("0.200000 10.", "0.200000 99.")).get("main||max|time_inclusive"))
        .isEqualTo(0.3);
    assertThat(Rows.of(report, "inclusive=true").get("main||max|time_inclusive")).isEqualTo(0.3);
    assertThat(Rows.of(report).leftOut).containsExactly("columns (Allocated MB)");
  }

  @Test
  void maximaOverRanksAreNeverAdded() {
    String cali = text("spot.cali");
    String row = cali.lines().filter(line -> line.contains("ref=22")).findFirst().orElseThrow();
    assertThatThrownBy(() -> Rows.of(cali + row + "\n"))
        .hasMessageContaining(":19: \"main\" comes twice");
  }

  @Test
  void theParentsOfASharedTimerHaveNoOwnTime() throws IOException {
    assertThat(Rows.of(text("gptl.txt")).values)
        .doesNotContainKeys("stage 1||0|time", "stage 2||0|time");
  }

  @Test
  void aMissingRankFailsUnlessASummaryCoversIt() throws IOException {
    write("timing.0", text("gptl.txt"));
    write("timing.2", text("gptl.txt"));
    assertThatThrownBy(this::sample).hasMessageContaining("nothing for rank 1");
    assertThat(sample("partial=true").readings()).isNotEmpty();
    write("timing.summary", text("gptl-summary.txt"));
    assertThat(Rows.read(folder).values)
        .containsKey("run||max|time_inclusive")
        .doesNotContainKey("run||0|calls");
  }

  @Test
  void rocprofsProcessesAreRanksAndItsSumsAreLeftOut() throws IOException {
    write("998_kernel_stats.csv", text("rocprof.csv"));
    write("1002_kernel_stats.csv", text("rocprof.csv").replace(",100,", ",70,"));
    write("998_domain_stats.csv", text("rocprof.csv"));
    Rows rows = Rows.read(folder);
    assertThat(rows.get("void relax<double, 3>(double*, int) [clone .kd]||1|calls")).isEqualTo(70);
    assertThat(rows.leftOut).singleElement().asString().contains("domain_stats.csv");
  }

  @Test
  void lostRowsAreSeenInRocprofsSharesAndInPetscsRanks() {
    assertThatThrownBy(() -> Rows.of(text("rocprof.csv").replaceFirst("\"hipEvent.*\n", "")))
        .hasMessageContaining("add up to 75");
    assertThatThrownBy(() -> Rows.of(text("rocprof.csv") + "Total,2100,1000000000,0,100\n"))
        .hasMessageContaining("add up to 200");
    assertThatThrownBy(() -> Rows.of(text("petsc.csv").replaceFirst(".*upwind,1.*\n", "")))
        .hasMessageContaining("fewer rows");
  }

  @Test
  void callsAreNotGatedWhereTimingDecidesWhatIsListed() throws IOException {
    Rows rows = Rows.of(text("tinyprofiler.txt").replace("advance(lev 0)", "Other         "));
    assertThat(rows.measures.get("main()||mean|calls").gate()).isEqualTo(Gate.WHEN_NAMED);
    assertThat(rows.notes).anyMatch(note -> note.contains("print_threshold"));
  }

  @Test
  void absurdNestingIsRefused() {
    String chain =
        IntStream.range(100, 1200)
            .mapToObj(
                id ->
                    "__rec=node,id="
                        + id
                        + ",attr=21,data=f,parent="
                        + (id == 100 ? 22 : id - 1)
                        + "\n")
            .collect(Collectors.joining());
    assertThatThrownBy(
            () -> Rows.of(text("spot.cali") + chain + "__rec=ctx,ref=1199,attr=16,data=1\n"))
        .hasMessageContaining("nested more than");
    String circle =
        """
        {"data": [[0]], "columns": ["path"], "column_metadata": [{"is_value": false}],
         "nodes": [{"label": "f", "parent": 0}]}
        """;
    assertThatThrownBy(() -> Rows.of(circle)).hasMessageContaining("in a circle");
    String nested = "<event><name>f</name><events>".repeat(5000);
    assertThatThrownBy(() -> Rows.of(text("petsc.xml").replace("<events>", "<events>" + nested)))
        .hasMessageContaining("nested more than");
  }
}
