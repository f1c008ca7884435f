package dev.ranksum.profile.format.benchmark;

import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Setup;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The summary of the HPC Challenge. Reruns append to its file, and count as further measurements of
 * each test whose parameters are the same.
 */
public final class HpccFormat extends TextFormat {
  /** The columns, by the ending of a summary's key. The rest of the key is the region. */
  private static final Map<String, Column> COLUMNS =
      Map.of(
          "_Tflops", Column.of(Column.FLOP_RATE, "Tflop/s"),
          "_Gflops", Column.of(Column.FLOP_RATE, "Gflop/s"),
          "_GBs", Column.of(Column.BANDWIDTH, "GB/s"),
          "_GBytes", Column.of(Column.BANDWIDTH, "GB/s"),
          "_GUPs", Column.of(Measure.rate("rate", "op/s"), "Gop/s"),
          "_usec", Column.of(Column.LATENCY, "us"),
          "_time", Column.of(Column.TIME.gated(Gate.WHEN_NAMED), "s"));

  /** A test's parameter: the test, and what is set. */
  private static final Pattern PARAMETER =
      Pattern.compile(
          "(\\w+)_(N|n|NB|nb|nprow|npcol|depth|nbdiv|nbmin|cpfact|crfact|ctop|order|VectorSize|Threads|Procs|Algorithm)");

  private static final Pattern STREAM = Pattern.compile("\\w+STREAM_(Copy|Scale|Add|Triad)");
  private static final String PROCESSES = "CommWorldProcs";
  private static final int DIGITS = 6;

  public HpccFormat() {
    super("hpcc", "", "HPC Challenge Benchmark|Begin of Summary section");
  }

  @Override
  public boolean embeds(String otherFormat) {
    return otherFormat.equals("hpl");
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(new Glob("hpccoutf.txt"));
  }

  @Override
  protected void read(Scan scan) throws IOException {
    boolean running = false;
    while (scan.next()) {
      if (scan.line().contains("This is the DARPA/DOE HPC Challenge")) {
        scan.requireWhole(!running, "the run before this one has no summary");
        running = true;
      } else if (scan.line().startsWith("Begin of Summary section")) {
        running = false;
        readSummary(scan);
      }
    }
    scan.requireWhole(!running, "the summary is missing");
  }

  private record Value(String region, Column column, Printed number) {
    String test() {
      return region.replaceAll("^(Star|Single)|_(Copy|Scale|Add|Triad)$", "");
    }
  }

  /** A test's parameters may follow its values. */
  private static void readSummary(Scan scan) throws IOException {
    List<Value> values = new ArrayList<>();
    Map<String, String> facts = new TreeMap<>();
    while (!scan.line().startsWith("End of Summary section")) {
      scan.requireWhole(scan.next(), "the summary does not end");
      String[] pair = scan.line().split("=", 2);
      if (pair.length < 2) {
        continue;
      }
      scan.require(
          !pair[0].equals("Success") || pair[1].equals("1"),
          "HPCC says Success=" + pair[1] + ": one of its checks failed.");
      facts.put(pair[0], pair[0].equals(PROCESSES) ? scan.countLabel(pair[1]) : pair[1]);
      valueOf(scan, pair[0], pair[1]).ifPresent(values::add);
    }
    scan.requireWhole(facts.containsKey("Success"), "the summary does not say Success=1");
    String processes = facts.get(PROCESSES);
    Labels labels = processes == null ? Labels.NONE : Labels.of("processes", processes);
    for (Value value : values) {
      scan.row(value.region(), labels)
          .under(setupOf(value.test(), facts))
          .put(value.column().measure(), value.number(), value.column().unit());
    }
  }

  private static Optional<Value> valueOf(Scan scan, String key, String text) {
    boolean stream = STREAM.matcher(key).matches();
    String ending = stream ? "_GBs" : key.substring(Math.max(0, key.lastIndexOf('_')));
    Column column = COLUMNS.get(ending);
    if (column == null) {
      if (ending.matches("_CheckTime|_time\\d")) {
        scan.leaveOut("the times of checks and of the FFT's phases");
      }
      return Optional.empty();
    }
    String region = stream ? key : key.substring(0, key.length() - ending.length());
    if (text.startsWith("-")) {
      scan.leaveOut(region + " (not measured)");
      return Optional.empty();
    }
    return Optional.of(new Value(region, column, scan.number(text).withDigits(DIGITS)));
  }

  private static Setup setupOf(String test, Map<String, String> facts) {
    Setup setup = Setup.NONE.with("omp_threads", facts.getOrDefault("omp_get_num_threads", "1"));
    for (Map.Entry<String, String> fact : facts.entrySet()) {
      Matcher parameter = PARAMETER.matcher(fact.getKey());
      if (parameter.matches() && parameter.group(1).equals(test)) {
        setup = setup.with(parameter.group(2).toLowerCase(Locale.ROOT), fact.getValue());
      } else if (fact.getKey().startsWith("Version") || fact.getKey().startsWith("CPS_")) {
        setup = setup.and(fact.toString());
      }
    }
    return setup;
  }
}
