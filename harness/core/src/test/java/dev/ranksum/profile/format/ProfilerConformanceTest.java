package dev.ranksum.profile.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.ranksum.collect.Formats;
import dev.ranksum.collect.StoredProfile;
import dev.ranksum.files.Trees;
import dev.ranksum.testing.Rows;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.condition.EnabledIfEnvironmentVariable;

/**
 * Reads real output of profilers and codes, from the folder {@code profilers} beside the one that
 * {@code RANKSUM_SAMPLES} names. It has a folder for each tool, and an {@code EXPECTED.tsv}.
 *
 * <p>An expected value is sought under its own region, rank and measure. Where Ranksum calls those
 * something else, the resource {@code expected/FOLDER.tsv} has a rule of three cells: a pattern
 * that is found in {@code file: region|rank|measure}; how to combine the rows ({@code one}, {@code
 * sum}, {@code max} or {@code median}); and a pattern for {@code region|labels|rank|measure}, in
 * which {@code $1} stands for the text of a group.
 */
@EnabledIfEnvironmentVariable(named = "RANKSUM_SAMPLES", matches = ".+")
class ProfilerConformanceTest {
  private static final Map<String, String> FORMAT_OF_FOLDER = Map.of("amrex", "tinyprofiler");
  private static final Pattern GROUP = Pattern.compile("\\$(\\d)");

  private final Path samples =
      Path.of(System.getenv("RANKSUM_SAMPLES")).resolveSibling("profilers");
  private final Map<String, Rows> read = new HashMap<>();

  private record Expected(String file, String region, String measure, String rank, double value) {
    static Expected of(String line) {
      String[] cells = line.split("\t", -1);
      return new Expected(cells[0], cells[1], cells[2], cells[3], Double.parseDouble(cells[4]));
    }

    @Override
    public String toString() {
      return file + ": " + region + "|" + rank + "|" + measure;
    }
  }

  private record Selection(String how, String keys) {}

  @BeforeEach
  void needsTheSamples() {
    assumeTrue(Files.exists(samples.resolve("EXPECTED.tsv")), "needs " + samples);
  }

  @TestFactory
  Stream<DynamicTest> everySampleIsRecognisedAndRead() throws IOException {
    return Trees.files(samples, path -> false).stream()
        .map(samples::relativize)
        .filter(file -> file.getNameCount() > 1)
        .map(file -> dynamicTest(file.toString(), () -> recognise(file.toString())));
  }

  @TestFactory
  Stream<DynamicTest> everyExpectedValueIsRead() throws IOException {
    return Files.readAllLines(samples.resolve("EXPECTED.tsv")).stream()
        .skip(1)
        .map(Expected::of)
        .map(expected -> dynamicTest(expected.toString(), () -> check(expected)));
  }

  private void recognise(String file) throws IOException {
    String format = knownFormatOf(file);
    StoredProfile profile = Rows.open(List.of(samples.resolve(file)), Rows.settings());
    assertThat(profile.sample().source()).isEqualTo(format);
  }

  private void check(Expected expected) throws IOException {
    knownFormatOf(expected.file());
    if (!read.containsKey(expected.file())) {
      read.put(expected.file(), Rows.read(samples.resolve(expected.file())));
    }
    Selection selection = selectionFor(expected);
    Pattern keys = Pattern.compile(selection.keys());
    double[] values =
        read.get(expected.file()).values.entrySet().stream()
            .filter(row -> keys.matcher(row.getKey()).matches())
            .mapToDouble(Map.Entry::getValue)
            .sorted()
            .toArray();
    assertThat(values).as(selection.keys()).isNotEmpty();
    assertThat(combine(selection.how(), values))
        .isCloseTo(expected.value(), within(1e-9 * Math.abs(expected.value())));
  }

  private static double combine(String how, double[] sorted) {
    return switch (how) {
      case "sum" -> Arrays.stream(sorted).sum();
      case "max" -> sorted[sorted.length - 1];
      case "median" -> (sorted[sorted.length / 2] + sorted[(sorted.length - 1) / 2]) / 2;
      case "one" -> {
        assertThat(sorted).containsOnly(sorted[0]);
        yield sorted[0];
      }
      default -> throw new AssertionError("no rows are combined by " + how);
    };
  }

  private static Selection selectionFor(Expected expected) {
    for (String[] rule : rules(folderOf(expected.file()))) {
      Matcher what = Pattern.compile(rule[0]).matcher(expected.toString());
      if (what.find()) {
        return new Selection(
            rule[1],
            GROUP
                .matcher(rule[2])
                .replaceAll(
                    group ->
                        Matcher.quoteReplacement(
                            Pattern.quote(what.group(Integer.parseInt(group.group(1)))))));
      }
    }
    String rank = expected.rank().replace(" (thread 0)", "");
    return new Selection(
        "one",
        String.join(
            "\\|",
            Pattern.quote(expected.region()),
            "[^|]*",
            rank.equals("-") ? "[^|]*" : Pattern.quote(rank),
            Pattern.quote(expected.measure())));
  }

  private static List<String[]> rules(String folder) {
    String name = "expected/" + folder + ".tsv";
    return ProfilerConformanceTest.class.getResource(name) == null
        ? List.of()
        : Resource.text(ProfilerConformanceTest.class, name)
            .lines()
            .filter(line -> !line.startsWith("#"))
            .map(line -> line.split("\t", -1))
            .toList();
  }

  private static String knownFormatOf(String file) {
    String format = FORMAT_OF_FOLDER.getOrDefault(folderOf(file), folderOf(file));
    assertThat(Formats.names()).contains(format);
    return format;
  }

  private static String folderOf(String file) {
    return Path.of(file).getName(0).toString();
  }
}
