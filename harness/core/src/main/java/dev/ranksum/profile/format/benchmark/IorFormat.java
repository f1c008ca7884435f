package dev.ranksum.profile.format.benchmark;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** IOR. Its iterations are measurements of one value. */
public final class IorFormat extends TextFormat {
  private static final Pattern OPTION =
      Pattern.compile("(api|tasks|clients|repetitions) *[=:] *(\\w+)");
  private static final Pattern DAMAGED_COUNT =
      Pattern.compile("(tasks|clients|repetitions) *[=:] *+(?!\\d+(\\s|$))");
  private static final Pattern ROW = Pattern.compile("(write|read|remove)( +[\\d-]|$)");
  private static final Pattern FAULT =
      Pattern.compile("(?i)(ior )?ERROR\\b|.*(incorrect data on|FAILED comparison)");

  private static final Map<String, Column> COLUMNS =
      Map.of(
          "bw(MiB/s)", Column.of(Column.BANDWIDTH, "MiB/s"),
          "IOPS", Column.of(Measure.rate("iops", "1/s").gated(Gate.WHEN_NAMED), "1/s"),
          "Latency(s)", Column.part("latency", "s"),
          "open(s)", Column.part("open_time", "s"),
          "wr/rd(s)", Column.part("transfer_time", "s"),
          "close(s)", Column.part("close_time", "s"),
          "total(s)", Column.part("time", "s"));

  /** Despite their names, the summary's columns are rates. */
  private static final Map<String, Column> SUMMARY =
      Map.of(
          "Max(MiB)",
          Column.detail("best_bandwidth", "MiB/s"),
          "Mean(OPs)",
          Column.detail("mean_iops", "1/s"));

  public IorFormat() {
    super("ior", "IOR-", "IOR-\\S+: MPI Coordinated Test");
  }

  @Override
  protected void read(Scan scan) throws IOException {
    OptionSet test = new OptionSet(scan);
    List<String> summary = List.of();
    while (scan.next()) {
      String line = scan.line();
      scan.require(scan.match(FAULT).isEmpty(), "IOR reports a fault: " + Words.quoted(line));
      if (isMarkedBy(line) || (line.matches("(Options|Summary):") && !test.rows.isEmpty())) {
        test.requireAllIterations();
        test = new OptionSet(scan);
        test.started = true;
        summary = List.of();
      } else if (line.startsWith("access") && line.contains("bw(MiB/s)")) {
        test.header = scan.fields();
      } else if (line.startsWith("Operation") && line.contains("Max(MiB)")) {
        summary = scan.fields();
      } else if (scan.match(ROW).isPresent() && !summary.isEmpty()) {
        scan.requireWhole(
            !scan.isUnterminated() || scan.fields().size() >= summary.size(),
            "the summary's last row is not whole");
        put(
            scan.row(scan.fields().get(0)),
            scan.fields().subList(0, scan.fields().size() - 1),
            summary,
            SUMMARY);
      } else if (scan.match(ROW).isPresent() && !test.header.isEmpty()) {
        test.add(scan.fields());
      } else {
        boolean amongOptions = test.started && test.header.isEmpty();
        scan.requireWhole(
            !amongOptions || scan.match(DAMAGED_COUNT).isEmpty(),
            "the option is not a whole number");
        Map<String, String> options = test.options;
        scan.match(OPTION)
            .ifPresent(
                option ->
                    options.put(option.group(1).replace("clients", "tasks"), option.group(2)));
      }
    }
    test.requireAllIterations();
  }

  private static void put(
      Scan.Row row, List<String> cells, List<String> header, Map<String, Column> columns) {
    for (int i = 1; i < Math.min(cells.size(), header.size()); i++) {
      Column column = columns.get(header.get(i));
      if (column != null && !cells.get(i).equals("-") && !cells.get(i).equals("NA")) {
        column.put(row, cells.get(i));
      }
    }
  }

  /** One set of options, and its rows. */
  private static final class OptionSet {
    final Scan scan;
    final Map<String, String> options = new HashMap<>();
    final Map<String, Integer> rows = new HashMap<>();
    List<String> header = List.of();
    boolean started;

    OptionSet(Scan scan) {
      this.scan = scan;
    }

    void add(List<String> cells) {
      scan.requireCellFor(header, cells);
      rows.merge(cells.get(0), 1, Integer::sum);
      Scan.Row row = scan.row(cells.get(0));
      for (Map.Entry<String, String> label :
          Map.of("api", "api", "tasks", "processes").entrySet()) {
        row =
            options.containsKey(label.getKey())
                ? row.with(label.getValue(), options.getOrDefault(label.getKey(), ""))
                : row;
      }
      String transfer = header.contains("xfer(KiB)") ? cells.get(header.indexOf("xfer(KiB)")) : "-";
      put(
          transfer.equals("-")
              ? row
              : row.with("size", Math.round(scan.number(transfer).value(Unit.named("KiB")))),
          cells,
          header,
          COLUMNS);
    }

    void requireAllIterations() {
      String repetitions = options.getOrDefault("repetitions", "1");
      scan.requireWhole(!started || !rows.isEmpty(), "the test has no results");
      rows.forEach(
          (access, count) ->
              scan.requireWhole(
                  access.equals("remove")
                      || !repetitions.matches("\\d{1,9}")
                      || count >= Integer.parseInt(repetitions),
                  "there are "
                      + Words.count(count, "row")
                      + " for "
                      + access
                      + ", and "
                      + repetitions
                      + " repetitions"));
    }
  }
}
