package dev.ranksum.profile.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ranksum.files.Trees;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.testing.Rows;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Reads real output of every tool, from a folder of samples that {@code RANKSUM_SAMPLES} names, and
 * checks the values that its {@code EXPECTED.tsv} lists.
 */
@EnabledIfEnvironmentVariable(named = "RANKSUM_SAMPLES", matches = ".+")
class ConformanceTest {
  private static final Map<String, String> FORMAT_OF_FOLDER =
      Map.of(
          "tau-raw",
          "tau",
          "tau-pprof",
          "pprof",
          "nwchem-pstat",
          "pstat",
          "swift-mpiuse",
          "mpiuse",
          "simgrid-ti",
          "ti",
          "simgrid-replay-log",
          "smpi-log");

  private final Path samples = Path.of(System.getenv("RANKSUM_SAMPLES"));

  /**
   * Each profile: a folder of TAU or rank files, or a file. Platforms and host files are no
   * profiles.
   */
  private List<Path> profiles() throws IOException {
    return Trees.files(samples, path -> false).stream()
        .filter(
            file ->
                samples.relativize(file).getNameCount() > 1
                    && !file.toString().matches(".*(\\.xml|hostfile)"))
        .map(
            file ->
                file.startsWith(samples.resolve("tau-raw"))
                    ? samples.resolve(samples.relativize(file).subpath(0, 2))
                    : file.toString().contains("/ti_trace") ? file.getParent() : file)
        .distinct()
        .toList();
  }

  @TestFactory
  Stream<DynamicTest> everySampleIsRecognisedAndRead() throws IOException {
    return profiles().stream()
        .map(
            path ->
                DynamicTest.dynamicTest(
                    samples.relativize(path).toString(),
                    () -> {
                      String folder = samples.relativize(path).getName(0).toString();
                      Sample sample = Rows.open(List.of(path), Rows.settings()).sample();
                      assertThat(sample.source())
                          .isEqualTo(FORMAT_OF_FOLDER.getOrDefault(folder, folder));
                      assertThat(Rows.read(path).values).isNotEmpty();
                    }));
  }

  @TestFactory
  Stream<DynamicTest> everyExpectedValueIsRead() throws IOException {
    List<String[]> rules =
        Resource.text(ConformanceTest.class, "expected-rows.tsv")
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split("\t", -1))
            .toList();
    return Files.readAllLines(samples.resolve("EXPECTED.tsv")).stream()
        .skip(1)
        // These are facts about running SimGrid, which SimGridIT checks.
        .filter(
            line ->
                !line.matches(
                    "simgrid-ti.*(SimGrid 3.32 expects|small_platform.xml\t|hostfile\t).*"))
        .map(line -> line.split("\t", -1))
        .map(
            row ->
                DynamicTest.dynamicTest(
                    row[0] + ": " + row[1],
                    () -> {
                      for (String[] rule : rules) {
                        Matcher what = Pattern.compile(rule[0]).matcher(row[0] + ": " + row[1]);
                        if (what.find()) {
                          check(
                              samples.resolve(row[0]),
                              rule[1],
                              Pattern.compile("\\$(\\d)")
                                  .matcher(rule[2])
                                  .replaceAll(
                                      group ->
                                          Matcher.quoteReplacement(
                                              Pattern.quote(
                                                  what.group(Integer.parseInt(group.group(1)))))),
                              row[2],
                              row[3]);
                          return;
                        }
                      }
                      throw new AssertionError("no rule says which rows this is about");
                    }));
  }

  private static void check(Path path, String how, String keys, String expected, String unit)
      throws IOException {

    Map<String, Double> rows = new LinkedHashMap<>(Rows.read(path).values);
    rows.keySet().removeIf(key -> !key.matches(keys));
    if (how.equals("absent")) {
      assertThat(rows).isEmpty();
      return;
    }
    assertThat(rows).as(keys).isNotEmpty();
    DoubleSummaryStatistics all =
        rows.values().stream().mapToDouble(Double::doubleValue).summaryStatistics();
    double actual =
        switch (how) {
          case "sum" -> all.getSum();
          case "max" -> all.getMax();
          case "threads" ->
              (double)
                  rows.keySet().stream()
                      .map(key -> key.replaceFirst(".*\\|(.*)\\|calls", "$1"))
                      .distinct()
                      .count();
          case "rows" -> (double) all.getCount();
          default -> {
            assertThat(all.getMin()).as(rows.toString()).isEqualTo(all.getMax());
            yield all.getMax();
          }
        };
    double wanted = Unit.named(unit.replace("1e6 B", "MB")).toBase(new BigDecimal(expected));
    assertThat(actual).isCloseTo(wanted, within(1e-9 * Math.abs(wanted)));
  }

  @ParameterizedTest
  @CsvSource({
    "cs633-16ranks,cs633-16ranks",
    "hatchet-cpi-callpath,hatchet-cpi-callpath",
    "mpi-factoring,mpi-factoring",
    "mpi-factoring,mpi-factoring-p",
    "multi-openmp/MULTI__P_WALL_CLOCK_TIME,multi-openmp-wallclock"
  })
  void rawProfilesAndTheirTextAgreeWithinThePrintedResolution(String raw, String text)
      throws IOException {
    Rows printed = Rows.read(samples.resolve("tau-pprof/derived/" + text + ".txt"));
    Rows.read(samples.resolve("tau-raw/" + raw))
        .values
        .forEach(
            (key, value) -> {
              if (key.matches(".*\\|(time|time_inclusive|calls|bytes)")) {
                assertThat(printed.get(key))
                    .as(key)
                    .isCloseTo(value, within(1.000001 * printed.resolutions.get(key)));
              }
            });
  }
}
