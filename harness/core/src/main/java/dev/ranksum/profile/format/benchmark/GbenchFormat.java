package dev.ranksum.profile.format.benchmark;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamReadConstraints;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.ranksum.input.Fields;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.RunsFormat;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.stored.Json;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Google Benchmark's JSON, and its table for the console. */
public final class GbenchFormat extends RunsFormat {
  private static final Pattern DOCUMENT = Pattern.compile("\\{\\s*(\"(context|benchmarks)\"|$)");
  private static final Pattern HEADER = Pattern.compile("Benchmark +Time +CPU +Iterations(.*)");
  private static final Pattern ROW =
      Pattern.compile("(\\S.*?) +(\\S+) (ns|us|ms|s) +(\\S+) (ns|us|ms|s)(?: +(\\S+)(.*))?$");
  private static final Pattern STATISTIC =
      Pattern.compile("(\\S.*?)_(cv|BigO|RMS|\\w+(?= +\\S+ % )) ");
  private static final Pattern STOPPED =
      Pattern.compile("(\\S.*?) +(ERROR OCCURRED|SKIPPED): '(.*?)'?$");
  private static final Pattern RATE = Pattern.compile("(.*?\\d)(?:([kKMGTP])(i?)|([munpf]))?B?/s");

  /** The fields of a record that are no counters. */
  private static final Set<String> KNOWN =
      Set.of(
          "family_index",
          "per_family_instance_index",
          "repetitions",
          "repetition_index",
          "threads",
          "iterations",
          "real_time",
          "cpu_time",
          "bytes_per_second",
          "items_per_second");

  private static final JsonFactory JSON =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(100).build())
          .build();

  public GbenchFormat() {
    super(
        "gbench",
        "\"mhz_per_cpu\"\\s*:|\"run_type\"\\s*:\\s*\"(iteration|aggregate)\"|Benchmark +Time +CPU +Iterations",
        "mhz_per_cpu",
        "run_type",
        "Iterations");
  }

  @Override
  public List<String> keys() {
    return List.of("ignore");
  }

  @Override
  public Reader configure(Settings settings) {
    List<Glob> ignored = settings.texts("ignore").stream().map(Glob::new).toList();
    return reading((scan, runs) -> read(scan, new GbenchResults(scan, runs, ignored)));
  }

  private static void read(Scan scan, GbenchResults results) throws IOException {
    Optional<List<String>> counters = Optional.empty();
    while (scan.next()) {
      Optional<MatchResult> header = scan.match(HEADER);
      if (header.isPresent()) {
        counters = Optional.of(Fields.of(header.get().group(1).replace("UserCounters...", "")));
      } else if (scan.line().startsWith("Run on (")) {
        results.endRun();
      } else if (scan.match(DOCUMENT).isPresent() && counters.isEmpty()) {
        readDocument(scan, results);
        results.endRun();
      } else if (counters.isPresent()) {
        readRow(scan, counters.get(), results);
      }
    }
    results.endRun();
  }

  /** With {@code --benchmark_counters_tabular}, the header names the counters. */
  private static void readRow(Scan scan, List<String> counters, GbenchResults results) {
    Optional<MatchResult> stopped = scan.match(STOPPED);
    Optional<MatchResult> found = scan.match(ROW);
    if (stopped.isPresent()) {
      results.stopped(
          stopped.get().group(1),
          stopped.get().group(2).startsWith("ERROR"),
          stopped.get().group(3));
    } else if (found.isPresent()) {
      MatchResult row = found.get();
      scan.requireWhole(row.group(6) != null && !scan.isUnterminated(), "the row is not whole");
      Map<Measure, GbenchResults.Value> values = new LinkedHashMap<>();
      values.put(
          GbenchResults.REAL_TIME, new GbenchResults.Value(row.group(2), Unit.named(row.group(3))));
      values.put(
          Measures.CPU_TIME, new GbenchResults.Value(row.group(4), Unit.named(row.group(5))));
      List<String> cells = Fields.of(row.group(7));
      for (int i = 0; i < cells.size(); i++) {
        String[] pair = cells.get(i).split("=", 2);
        String text = pair[pair.length - 1];
        String name = i < counters.size() ? counters.get(i) : pair.length == 2 ? pair[0] : "";
        if (name.equals("bytes_per_second") || (name.isEmpty() && text.endsWith("B/s"))) {
          values.put(Column.BANDWIDTH, rate(text, true));
        } else if (name.equals("items_per_second")) {
          values.put(GbenchResults.ITEMS, rate(text, false));
        } else if (!name.isEmpty() || text.equals("items/s")) {
          results.leaveOut(name.isEmpty() ? text : name);
        }
      }
      results.addUntyped(row.group(1), row.group(6), values);
    } else if (scan.match(STATISTIC).isPresent()) {
      results.leaveOutStatistic();
    } else {
      scan.requireWhole(
          !scan.line().matches(".* \\S+ (ns|us|ms|s)  +\\d.*")
              && !(scan.isUnterminated() && scan.line().contains("  ")),
          Words.quoted(scan.line()) + " is no whole row");
    }
  }

  /** The prefixes of bytes are binary, also in the versions that print no {@code i}. */
  private static GbenchResults.Value rate(String text, boolean ofBytes) {
    Matcher parts = RATE.matcher(text);
    if (!parts.matches()) {
      return new GbenchResults.Value(text, Scan.ONE);
    }
    BigDecimal step = BigDecimal.valueOf(ofBytes || "i".equals(parts.group(3)) ? 1024 : 1000);
    BigDecimal factor = BigDecimal.ONE;
    if (parts.group(2) != null) {
      factor = step.pow(" KMGTP".indexOf(parts.group(2).toUpperCase(Locale.ROOT)));
    } else if (parts.group(4) != null) {
      factor = factor.divide(step.pow(" munpf".indexOf(parts.group(4))));
    }
    return new GbenchResults.Value(parts.group(1), new Unit("", factor));
  }

  private static void readDocument(Scan scan, GbenchResults results) throws IOException {
    try (JsonParser parser = JSON.createParser(new Rest(scan))) {
      parser.nextToken();
      while (parser.nextToken() == JsonToken.FIELD_NAME) {
        boolean isList =
            parser.nextToken() == JsonToken.START_ARRAY
                && "benchmarks".equals(parser.currentName());
        if (!isList) {
          parser.skipChildren();
        }
        while (isList && parser.nextToken() != JsonToken.END_ARRAY) {
          scan.requireWhole(
              parser.currentToken() == JsonToken.START_OBJECT, "a benchmark is no object");
          readRecord(parser, scan, results);
        }
      }
    } catch (JsonProcessingException e) {
      throw scan.error("not valid JSON: " + Json.cause(e));
    }
  }

  private static void readRecord(JsonParser parser, Scan scan, GbenchResults results)
      throws IOException {
    Map<String, String> fields = new HashMap<>();
    List<String> counters = new ArrayList<>();
    while (parser.nextToken() == JsonToken.FIELD_NAME) {
      String key = parser.currentName();
      if (parser.nextToken().isNumeric() && !KNOWN.contains(key)) {
        counters.add(key);
      }
      fields.put(key, parser.getText());
      parser.skipChildren();
    }
    UnaryOperator<String> field =
        key -> {
          scan.requireWhole(fields.containsKey(key), "the benchmark that ends here has no " + key);
          return fields.getOrDefault(key, "");
        };
    String name = field.apply("name");
    boolean failed = "true".equals(fields.get("error_occurred"));
    if (failed || "true".equals(fields.get("skipped"))) {
      results.stopped(
          name, failed, fields.getOrDefault(failed ? "error_message" : "skip_message", ""));
      return;
    }
    if (fields.containsKey("big_o") || fields.containsKey("rms")) {
      results.leaveOutStatistic();
      return;
    }
    counters.forEach(results::leaveOut);
    String timeUnit = field.apply("time_unit");
    scan.require(
        timeUnit.matches("[num]?s"),
        "Ranksum does not know the time_unit " + Words.quoted(timeUnit) + ".");
    Map<Measure, GbenchResults.Value> values = new LinkedHashMap<>();
    values.put(
        GbenchResults.REAL_TIME,
        new GbenchResults.Value(field.apply("real_time"), Unit.named(timeUnit)));
    BiConsumer<String, Measure> optional =
        (key, measure) -> {
          if (fields.containsKey(key)) {
            values.put(
                measure,
                new GbenchResults.Value(
                    field.apply(key), measure.isInSeconds() ? Unit.named(timeUnit) : Scan.ONE));
          }
        };
    optional.accept("cpu_time", Measures.CPU_TIME);
    optional.accept("bytes_per_second", Column.BANDWIDTH);
    optional.accept("items_per_second", GbenchResults.ITEMS);
    switch (fields.getOrDefault("run_type", "")) {
      case "" -> results.addUntyped(name, fields.getOrDefault("iterations", "0"), values);
      case "iteration" -> results.add(name, fields.getOrDefault("family_index", ""), values);
      case "aggregate" -> {
        String statistic =
            fields.getOrDefault("aggregate_name", name.substring(name.lastIndexOf('_') + 1));
        results.addStatistic(
            name.substring(0, Math.max(0, name.length() - statistic.length() - 1)),
            statistic,
            values);
      }
      default ->
          throw scan.error(
              "Ranksum does not know the run_type " + Words.quoted(field.apply("run_type")) + ".");
    }
  }

  /**
   * The text from the current line on, a line at a time, so that a parser takes no more than it
   * needs.
   */
  private static final class Rest extends java.io.Reader {
    private final Scan scan;
    private CharBuffer line;

    Rest(Scan scan) {
      this.scan = scan;
      line = CharBuffer.wrap(scan.line() + "\n");
    }

    @Override
    public int read(char[] into, int offset, int length) throws IOException {
      if (!line.hasRemaining()) {
        if (!scan.next()) {
          return -1;
        }
        // Older versions write the words of C for numbers that are not finite.
        line = CharBuffer.wrap(scan.line().replaceFirst(": -?(nan|inf)(,?)$", ": NaN$2") + "\n");
      }
      int count = Math.min(length, line.remaining());
      line.get(into, offset, count);
      return count;
    }

    @Override
    public void close() {
      // The file goes on after the document.
    }
  }
}
