package dev.ranksum.profile.format.benchmark;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The OSU micro-benchmarks. A table that comes again is a further measurement. */
public final class OsuFormat extends TextFormat {
  private static final Pattern TITLE = Pattern.compile("# OSU (?:MPI[- ]?)?(.+?) Test\\b");
  private static final Pattern DATATYPE = Pattern.compile("# Datatype: *(\\w+)");
  private static final Pattern PAIRS =
      Pattern.compile("# \\[ pairs: (\\S+) ] \\[ window size: (\\w+)");
  private static final Pattern TAIL =
      Pattern.compile("(P[\\d.]+) Tail (Lat|BW|MR)\\w*(\\([^)]*\\))?");
  private static final String SIZE = "Size";
  private static final String VALIDATION = "Validation";

  /** The benchmark's own figure is the mean over ranks. */
  private static final Column LATENCY = Column.of(Column.LATENCY.reducedBy(Reduce.MEAN), "us");

  private static final Map<String, Column> COLUMNS =
      Map.ofEntries(
          Map.entry("Latency(us)", LATENCY.reduced(Reduce.MEAN)),
          Map.entry("AvgLatency(us)", LATENCY.reduced(Reduce.MEAN)),
          Map.entry("MinLatency(us)", LATENCY.reduced(Reduce.MIN)),
          Map.entry("MaxLatency(us)", LATENCY.reduced(Reduce.MAX)),
          Map.entry("PureComm.(us)", LATENCY.reduced(Reduce.MEAN)),
          Map.entry("MinComm.(us)", LATENCY.reduced(Reduce.MIN)),
          Map.entry("MaxComm.(us)", LATENCY.reduced(Reduce.MAX)),
          Map.entry("Overall(us)", Column.of(Column.TIME, "us")),
          Map.entry("Compute(us)", Column.part("compute_time", "us")),
          Map.entry("Coll.Init(us)", Column.part("init_time", "us")),
          Map.entry("MPI_Test(us)", Column.part("test_time", "us")),
          Map.entry("MPI_Wait(us)", Column.part("wait_time", "us")),
          Map.entry(
              "Overlap(%)", Column.of(Measure.rate("overlap", "%").gated(Gate.WHEN_NAMED), "%")),
          Map.entry("Bandwidth(MB/s)", Column.of(Column.BANDWIDTH, "MB/s")),
          Map.entry("Bi-Bandwidth(MB/s)", Column.of(Column.BANDWIDTH, "MB/s")),
          Map.entry("MB/s", Column.of(Column.BANDWIDTH, "MB/s")),
          Map.entry("Messages/s", Column.of(Column.MESSAGE_RATE, "1/s")),
          Map.entry("Iterations", Column.detail("iterations", "count")));

  public OsuFormat() {
    super("osu", "# OSU ", TITLE.pattern());
  }

  @Override
  protected void read(Scan scan) throws IOException {
    String title = "";
    Labels labels = Labels.NONE;
    List<String> header = List.of();
    int rows = -1;
    while (scan.next()) {
      String line = scan.line();
      Optional<MatchResult> start = scan.match(TITLE);
      if (start.isPresent()) {
        scan.requireWhole(rows != 0, "the table before this one has no rows");
        title = start.get().group(1);
        labels = Labels.NONE;
        header = List.of();
        rows = 0;
      } else if (line.startsWith("#") && rows >= 0) {
        labels = withLabels(scan, labels);
        header =
            line.matches("#\\s*(Size|(Avg )?Latency|Overall\\(us\\))\\W.*") ? header(scan) : header;
      } else if (!header.isEmpty() && isRow(scan, header)) {
        put(scan, scan.row(title, labels), header);
        rows++;
      }
    }
    scan.requireWhole(rows != 0, "the last table has no rows");
  }

  private static Labels withLabels(Scan scan, Labels labels) {
    return scan.match(DATATYPE)
        .map(
            type ->
                type.group(1).equals("MPI_CHAR")
                    ? labels.without("datatype")
                    : labels.with("datatype", type.group(1)))
        .or(
            () ->
                scan.match(PAIRS)
                    .map(
                        pairs ->
                            labels
                                .with("pairs", scan.countLabel(pairs.group(1)))
                                .with("window", pairs.group(2))))
        .orElse(labels);
  }

  /** Labels hold blanks, so words are joined until they make a label that is known. */
  private static List<String> header(Scan scan) {
    List<String> header = new ArrayList<>();
    String pending = "";
    for (String word : Fields.of(TAIL.matcher(scan.line().substring(1)).replaceAll("$1_$2"))) {
      pending += word;
      if (COLUMNS.containsKey(pending)
          || pending.equals(SIZE)
          || pending.equals(VALIDATION)
          || pending.matches("P[\\d.]+_\\w+")) {
        header.add(pending);
        pending = "";
      }
    }
    scan.require(
        pending.isEmpty(),
        "the header has a column that is cut short or unknown, at "
            + Words.quoted(pending)
            + ". Read this table with regex.");
    return header;
  }

  /**
   * Other output may come between the rows. A lone number is not a row, unless the file ends within
   * it.
   */
  private static boolean isRow(Scan scan, List<String> header) {
    List<String> fields = scan.fields();
    if (fields.isEmpty() || !Fields.isNumber(fields.get(0))) {
      return false;
    }
    if (fields.size() == 1) {
      return header.size() == 1
          ? fields.get(0).contains(".") || scan.isUnterminated()
          : scan.isUnterminated();
    }
    return Character.isDigit(fields.get(1).charAt(0)) || Printed.isNotFinite(fields.get(1));
  }

  private static void put(Scan scan, Scan.Row table, List<String> header) {
    List<String> cells = scan.fields();
    scan.requireCellFor(header, cells);
    Scan.Row row = header.get(0).equals(SIZE) ? table.with("size", cells.get(0)) : table;
    for (int i = 0; i < cells.size(); i++) {
      String name = header.get(i);
      String cell = cells.get(i);
      if (name.equals(VALIDATION)) {
        scan.require(
            cell.equals("Pass"), "the benchmark's validation says " + Words.quoted(cell) + ".");
      } else if (name.equals(SIZE) || name.equals("Iterations")) {
        scan.requireWhole(Fields.isDigits(cell), Words.quoted(cell) + " is not a whole number");
      } else {
        scan.requireWhole(
            cell.matches("-?\\d+\\.\\d{2,}") || Printed.isNotFinite(cell),
            Words.quoted(cell) + " is not a number with two decimals");
      }
      Optional.ofNullable(name.matches("P[\\d.]+_\\w+") ? tail(name) : COLUMNS.get(name))
          .ifPresent(column -> column.put(row, cell));
    }
  }

  private static Column tail(String name) {
    String percentile = name.substring(0, name.indexOf('_')).toLowerCase(Locale.ROOT);
    if (name.endsWith("Lat")) {
      return Column.part("latency_" + percentile, "us");
    }
    boolean bandwidth = name.endsWith("BW");
    return Column.of(
        Measure.rate(
                (bandwidth ? "bandwidth_" : "message_rate_") + percentile,
                bandwidth ? "B/s" : "1/s")
            .gated(Gate.WHEN_NAMED),
        bandwidth ? "MB/s" : "1/s");
  }
}
