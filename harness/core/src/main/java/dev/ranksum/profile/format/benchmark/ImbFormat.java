package dev.ranksum.profile.format.benchmark;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Setup;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The Intel MPI Benchmarks. */
public final class ImbFormat extends TextFormat {
  private static final Pattern BENCHMARK = Pattern.compile("# Benchmarking (\\S+)");
  private static final Pattern PROCESSES = Pattern.compile("# #processes = ([^\\s;]+)");
  private static final Pattern GROUPS =
      Pattern.compile("# \\( *(\\S+) groups? of +(\\S+) processes");
  private static final Pattern MODE = Pattern.compile("# +MODE: *(\\S+)");
  private static final Pattern YEAR =
      Pattern.compile("#.*Intel ?\\(R\\) MPI Benchmarks? (?:Suite V)?(\\d{4}|\\d\\.\\d)\\b");
  private static final Pattern NOT_MEASURED =
      Pattern.compile("(?:\\d+ +){1,2}(out-of-mem|time-out|int-overflow)");
  private static final Pattern HEADER = Pattern.compile("(Group +)?#(bytes|repetitions)");
  private static final Pattern ROW = Pattern.compile("\\d+ +\\d[\\d.]*(\\s|$)");
  private static final Pattern INVALID =
      Pattern.compile("# (?:!! Benchmark (\\S+) (?:is )?invalid for|Attention, invalid benchmark)");

  /** The parameters that comments state, by the label that each becomes. */
  private static final Map<String, Pattern> PARAMETERS =
      Map.of(
          "datatype", Pattern.compile("# MPI_Datatype +: *(\\S+)"),
          "reduced_type", Pattern.compile("# MPI_Datatype for reductions +: *(\\S+)"),
          "threads", Pattern.compile("# #processes = \\d+ \\(threads: (\\d+)"),
          "window", Pattern.compile("# window_size = (\\d+)"),
          "idle", Pattern.compile("# \\( *(\\d+) additional process"),
          "grid", Pattern.compile("# Benchmarking \\S+ \\((\\d[\\d x]*)\\)"));

  private static final int LONGEST_COMMAND = 100;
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
    Output output = new Output(scan);
    while (scan.next()) {
      output.take(scan.line());
    }
    // IMB-MT has no last line.
    scan.requireWhole(
        output.table == null || (output.threaded && output.rows > 0 && !output.endsInLine),
        "the line \"All processes entering MPI_Finalize\" is missing");
  }

  private static final class Output {
    private final Scan scan;
    private String megabyte = "MB/s";
    private boolean threaded;
    private boolean endsInLine;
    private boolean inCommand;
    private Setup ofRun = Setup.NONE;
    private Setup ofTable = Setup.NONE;
    private Scan.@Nullable Row table;
    private List<String> header = List.of();
    private int rows;

    Output(Scan scan) {
      this.scan = scan;
    }

    void take(String line) {
      endsInLine = scan.isUnterminated();
      Optional<MatchResult> benchmark = scan.match(BENCHMARK);
      Optional<MatchResult> banner = scan.match(YEAR);
      Optional<MatchResult> omitted = scan.match(NOT_MEASURED);
      if (banner.isPresent()) {
        startRun(banner.get().group(1), line);
      } else if (benchmark.isPresent() || line.contains("All processes entering MPI_Finalize")) {
        closeTable();
        inCommand = false;
        table = benchmark.map(name -> scan.row(name.group(1))).orElse(null);
        ofTable = withParameters(ofRun);
      } else if (scan.match(HEADER).isPresent()) {
        header = scan.fields();
      } else if (line.startsWith("#")) {
        takeComment(line);
      } else if (omitted.isPresent()) {
        rows++;
        scan.sink.note("IMB left out some message sizes (" + omitted.get().group(1) + ").");
      } else if (table != null && !header.isEmpty() && scan.match(ROW).isPresent()) {
        rows++;
        put(scan, table.under(ofTable), header, megabyte);
      }
    }

    private void startRun(String version, String banner) {
      scan.requireWhole(table == null || threaded, "the run before this one did not end");
      closeTable();
      megabyte = version.length() < 4 ? "MiB/s" : "MB/s";
      threaded = banner.contains("MT part");
      ofRun = Setup.NONE.and(banner);
    }

    private void closeTable() {
      scan.requireKnown(table == null || rows > 0, "no rows were found in the table above");
      table = null;
      header = List.of();
      rows = 0;
    }

    private void takeComment(String line) {
      scan.require(!line.contains("NO SUCCESSFUL EXECUTIONS"), "IMB says: " + line);
      scan.match(INVALID)
          .ifPresent(
              invalid ->
                  scan.leaveOut(
                      requireNonNullElse(invalid.group(1), "a benchmark")
                          + " (IMB did not run it)"));
      if (table != null) {
        table = withLabels(scan, table);
        ofTable = withParameters(ofTable);
        return;
      }
      inCommand =
          line.startsWith("# Calling sequence")
              || (inCommand && !line.matches("# (Minimum message|List of Benchmarks).*"));
      ofRun =
          inCommand && ofRun.others().size() < LONGEST_COMMAND
              ? ofRun.and(line)
              : withParameters(ofRun);
    }

    private Setup withParameters(Setup known) {
      Setup setup = known;
      for (Map.Entry<String, Pattern> parameter : PARAMETERS.entrySet()) {
        Optional<MatchResult> stated = scan.match(parameter.getValue());
        if (stated.isPresent()) {
          setup = setup.with(parameter.getKey(), stated.get().group(1).replace(" ", ""));
        }
      }
      return setup;
    }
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
    Scan.Row row = table;
    boolean empty = false;
    for (int i = 0; i < cells.size(); i++) {
      String name = header.get(i);
      String cell = cells.get(i);
      switch (name) {
        case "Group" -> row = row.with("group", scan.countLabel(cell));
        case "#bytes" -> {
          row = row.with("size", scan.countLabel(cell));
          empty = cell.equals("0");
        }
        case "defects" ->
            scan.require(
                scan.number(cell).number().signum() == 0, "the benchmark's check found defects.");
        case "Mbytes/sec" -> {
          if (!empty) {
            Column.of(Column.BANDWIDTH, megabyte).put(row, cell);
          }
        }
        default -> {
          Column column = COLUMNS.get(name);
          scan.requireKnown(column != null, "the table has a column " + Words.quoted(name));
          requireNonNull(column).put(row, cell);
        }
      }
    }
  }
}
