package dev.ranksum.profile.format.benchmark;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.util.List;
import java.util.Map;

/**
 * The summary of the HPC Challenge. Reruns append to its file, and count as further measurements.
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

  private static void readSummary(Scan scan) throws IOException {
    Labels labels = Labels.NONE;
    boolean succeeded = false;
    while (!scan.line().startsWith("End of Summary section")) {
      scan.requireWhole(scan.next(), "the summary does not end");
      String[] pair = scan.line().split("=", 2);
      if (pair.length < 2) {
        continue;
      }
      if (pair[0].equals("Success")) {
        succeeded = pair[1].equals("1");
        scan.require(succeeded, "HPCC says Success=" + pair[1] + ": one of its checks failed.");
      } else if (pair[0].equals("CommWorldProcs")) {
        labels = Labels.of("processes", scan.countLabel(pair[1]));
      } else {
        put(scan, pair[0], pair[1], labels);
      }
    }
    scan.requireWhole(succeeded, "the summary does not say Success=1");
  }

  private static void put(Scan scan, String key, String value, Labels labels) {
    boolean stream = key.matches("\\w+STREAM_(Copy|Scale|Add|Triad)");
    String ending = stream ? "_GBs" : key.substring(Math.max(0, key.lastIndexOf('_')));
    Column column = COLUMNS.get(ending);
    // A negative value was not measured.
    if (column != null && !value.startsWith("-")) {
      scan.row(stream ? key : key.substring(0, key.length() - ending.length()), labels)
          .put(column.measure(), scan.number(value).withDigits(DIGITS), column.unit());
    }
  }
}
