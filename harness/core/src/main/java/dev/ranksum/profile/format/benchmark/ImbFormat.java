package dev.ranksum.profile.format.benchmark;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The Intel MPI Benchmarks. */
public final class ImbFormat extends TextFormat {
  private static final Pattern BENCHMARK = Pattern.compile("# Benchmarking (\\S+)");
  private static final Pattern PROCESSES = Pattern.compile("# #processes = (\\S+)");
  private static final Pattern GROUPS =
      Pattern.compile("# \\( *(\\S+) groups? of +(\\S+) processes");
  private static final Pattern MODE = Pattern.compile("# +MODE: *(\\S+)");
  private static final Pattern YEAR =
      Pattern.compile("#.*Intel ?\\(R\\) MPI Benchmarks? (?:Suite V)?(\\d{4}|\\d\\.\\d)\\b");
  private static final Pattern NOT_MEASURED =
      Pattern.compile("\\d+ +(out-of-mem|time-out|int-overflow)");
  private static final Column LATENCY = Column.of(Column.LATENCY, "usec");

  private static final Map<String, Column> COLUMNS =
      Map.of(
          "#repetitions", Column.detail("iterations", "count"),
          "t[usec]", LATENCY,
          "t_min[usec]", LATENCY.reduced(Reduce.MIN),
          "t_max[usec]", LATENCY.reduced(Reduce.MAX),
          "t_avg[usec]", LATENCY.reduced(Reduce.MEAN),
          "t_pure[usec]", LATENCY,
          "t_ovrl[usec]", Column.of(Column.TIME, "usec"),
          "t_CPU[usec]", Column.part("compute_time", "usec"),
          "overlap[%]", Column.of(Measure.rate("overlap", "%").gated(Gate.WHEN_NAMED), "%"),
          "Msg/sec", Column.of(Column.MESSAGE_RATE, "1/s"));

  public ImbFormat() {
    super("imb", "Benchmark", "Intel ?\\(R\\) MPI Benchmark|# Benchmarking \\w");
  }

  @Override
  protected void read(Scan scan) throws IOException {
    String megabyte = "MB/s";
    Scan.Row table = null;
    List<String> header = List.of();
    boolean running = false;
    int rows = -1;
    while (scan.next()) {
      String line = scan.line();
      megabyte =
          scan.match(YEAR)
              .map(year -> year.group(1).length() < 4 ? "MiB/s" : "MB/s")
              .orElse(megabyte);
      Optional<MatchResult> benchmark = scan.match(BENCHMARK);
      if (benchmark.isPresent() || line.contains("All processes entering MPI_Finalize")) {
        scan.requireWhole(rows != 0, "the table before this line has no rows");
        running = benchmark.isPresent();
        table = benchmark.map(name -> scan.row(name.group(1))).orElse(null);
        header = List.of();
        rows = running ? 0 : -1;
      } else if (line.startsWith("#bytes") || line.startsWith("#repetitions")) {
        header = scan.fields();
      } else if (table != null && line.startsWith("#")) {
        table = withLabels(scan, table);
      } else if (scan.match(NOT_MEASURED).isPresent()) {
        rows++;
        scan.sink.note(
            "IMB left out some message sizes ("
                + scan.fields().get(1).replaceAll("\\W+$", "")
                + ").");
      } else if (table != null && !header.isEmpty() && line.matches("\\d+ +\\d[\\d.]*(\\s.*)?")) {
        rows++;
        put(scan, table, header, megabyte);
      }
    }
    scan.requireWhole(!running, "the line \"All processes entering MPI_Finalize\" is missing");
  }

  private static Scan.Row withLabels(Scan scan, Scan.Row table) {
    return scan.match(PROCESSES)
        .map(count -> table.with("processes", scan.countLabel(count.group(1))))
        .or(
            () ->
                scan.match(GROUPS)
                    .map(
                        groups ->
                            table
                                .with("groups", scan.countLabel(groups.group(1)))
                                .with("processes", scan.countLabel(groups.group(2)))))
        .or(() -> scan.match(MODE).map(mode -> table.with("mode", mode.group(1))))
        .orElse(table);
  }

  private static void put(Scan scan, Scan.Row table, List<String> header, String megabyte) {
    List<String> cells = scan.fields();
    scan.requireCellFor(header, cells);
    boolean sized = header.get(0).equals("#bytes");
    Scan.Row row = sized ? table.with("size", cells.get(0)) : table;
    for (int i = sized ? 1 : 0; i < cells.size(); i++) {
      String name = header.get(i);
      if (name.equals("defects")) {
        scan.require(
            scan.number(cells.get(i)).number().signum() == 0,
            "the benchmark's check found defects.");
      } else if (!name.equals("Mbytes/sec")) {
        Optional.ofNullable(COLUMNS.get(name))
            .orElseThrow(
                () ->
                    scan.error(
                        "the column "
                            + Words.quoted(name)
                            + " is unknown. Read this table with regex."))
            .put(row, cells.get(i));
      } else if (!cells.get(0).equals("0")) {
        Column.of(Column.BANDWIDTH, megabyte).put(row, cells.get(i));
      }
    }
  }
}
