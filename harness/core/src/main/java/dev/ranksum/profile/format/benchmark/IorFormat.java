package dev.ranksum.profile.format.benchmark;

import dev.ranksum.input.Fields;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Setup;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** IOR. The iterations of a test are measurements of one value. */
public final class IorFormat extends TextFormat {
  private static final Pattern OPTION =
      Pattern.compile("(api|tasks|clients|repetitions) *[=:] *(\\w+)");
  private static final Pattern DAMAGED_COUNT =
      Pattern.compile("(tasks|clients|repetitions) *[=:] *+(?!\\d+(\\s|$))");
  private static final Pattern SETTING =
      Pattern.compile("([A-Za-z][A-Za-z ]{0,30}?) *[=:] *(\\S.*)");
  private static final Pattern OTHER_SUMMARY =
      Pattern.compile("access,bw\\(MiB/s\\)|\"Version\": \"\\d");
  private static final Pattern TIME_LIMIT = Pattern.compile(" -T ?\\d|maxTimeDuration");

  /** The options that are parameters of a test, and the label that each becomes. */
  private static final Map<String, String> PARAMETERS =
      Map.ofEntries(
          Map.entry("api", "api"),
          Map.entry("tasks", "processes"),
          Map.entry("access", "access"),
          Map.entry("type", "type"),
          Map.entry("segments", "segments"),
          Map.entry("pattern", "pattern"),
          Map.entry("ordering", "ordering"),
          Map.entry("ordering in a file", "ordering"),
          Map.entry("ordering inter file", "task_order"),
          Map.entry("task offset", "task_offset"),
          Map.entry("nodes", "nodes"),
          Map.entry("xfersize", "transfer"),
          Map.entry("blocksize", "block"),
          Map.entry("memoryBuffer", "buffer"),
          Map.entry("stonewallingTime", "stonewall"));

  /** The options that tell tests apart too, but make no good label. */
  private static final Pattern OTHER_PARAMETER =
      Pattern.compile(
          "apiVersion|test filename|clients( per node)?|aggregate filesize|reorder random seed|memoryPer\\w+|dataAccess|GPUDirect|dryRun|stoneWallingWearOut|Lustre stripe \\w+");

  /** The columns that are labels, or that repeat an option. */
  private static final Set<String> NO_VALUES = Set.of("access", "block(KiB)", "xfer(KiB)", "iter");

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

  /** IOR 2.10 prints its iterations only with {@code -v}. */
  private static final Map<String, Column> SUMMARY_ALONE =
      Map.of(
          "Mean(MiB)", Column.of(Column.BANDWIDTH, "MiB/s"), "Mean(s)", Column.part("time", "s"));

  public IorFormat() {
    super("ior", "IOR-", "IOR-\\S+: MPI Coordinated Test");
  }

  @Override
  protected void read(Scan scan) throws IOException {
    OptionSet test = new OptionSet(scan, Setup.NONE);
    List<OptionSet> tests = new ArrayList<>();
    Setup command = Setup.NONE;
    boolean inOtherFormat = false;
    List<String> header = List.of();
    List<String> summary = List.of();
    while (scan.next()) {
      String line = scan.line();
      scan.require(scan.match(FAULT).isEmpty(), "IOR reports a fault: " + Words.quoted(line));
      if (scan.match(OTHER_SUMMARY).isPresent()) {
        inOtherFormat = true;
      } else if (isMarkedBy(line)) {
        test.requireAllIterations();
        tests.clear();
        command = Setup.NONE.and(line);
        test = new OptionSet(scan, command);
        test.started = true;
        summary = List.of();
      } else if (line.startsWith("Command line")) {
        command = command.and(line);
      } else if (line.matches("(Options|Summary):") && (test.started || !test.rows.isEmpty())) {
        if (!test.rows.isEmpty()) {
          test.requireAllIterations();
        }
        // The tests of one script may differ in options that IOR does not print.
        test = new OptionSet(scan, command.and("test " + tests.size()));
        test.started = true;
        tests.add(test);
        summary = List.of();
      } else if (line.startsWith("access") && line.contains("bw(MiB/s)")) {
        header = scan.fields();
        test.header = header;
      } else if (line.matches("Operation +Max ?\\(MiB\\).*")) {
        summary =
            Fields.of(line.replace(" (", "(").replace("Std Dev", "StdDev").replace("Op grep", ""));
        test.ended = true;
      } else if (scan.match(ROW).isPresent() && !summary.isEmpty()) {
        testOfRow(scan, summary, tests).orElse(test).addSummary(summary);
      } else if (scan.match(ROW).isPresent() && !header.isEmpty()) {
        // IOR 2 prints the header for the first test of a script only.
        test.header = header;
        test.add(scan.fields());
      } else {
        test.takeOther();
      }
    }
    scan.require(
        scan.hasValues() || !inOtherFormat,
        "this is IOR's summary as CSV or JSON. Read it with csv or json, or run IOR without summaryFormat.");
    test.requireAllIterations();
  }

  private static Optional<OptionSet> testOfRow(
      Scan scan, List<String> summary, List<OptionSet> tests) {
    List<String> cells = scan.fields();
    int column = summary.indexOf("Test#");
    return Optional.of(column < 0 || column >= cells.size() ? "" : cells.get(column))
        .filter(number -> number.matches("\\d{1,9}"))
        .map(Integer::parseInt)
        .filter(number -> number < tests.size())
        .map(tests::get);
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
    Setup setup;
    boolean started;
    boolean ended;
    boolean hasOtherRows;

    OptionSet(Scan scan, Setup command) {
      this.scan = scan;
      setup = command;
    }

    /** Takes a line that is neither a header nor a row. */
    void takeOther() {
      ended |= scan.line().matches("Max (Write|Read):.*");
      hasOtherRows |= scan.match(ROW).isPresent() && !scan.isUnterminated();
      scan.requireKnown(
          !started || !header.isEmpty() || scan.match(DAMAGED_COUNT).isEmpty(),
          "the option is not a whole number");
      scan.match(OPTION)
          .ifPresent(
              option -> options.put(option.group(1).replace("clients", "tasks"), option.group(2)));
      Optional<MatchResult> setting = scan.match(SETTING).filter(unused -> header.isEmpty());
      if (setting.isEmpty()) {
        return;
      }
      String name = setting.get().group(1);
      String label = PARAMETERS.get(name);
      if (label != null) {
        setup = setup.with(label, setting.get().group(2).replaceFirst("(?<=\\d) (?=\\w+$)", ""));
      } else if (OTHER_PARAMETER.matcher(name).matches()) {
        setup = setup.and(scan.line());
      }
      if (name.equals("xfersize")) {
        options.put(name, setting.get().group(2));
      }
    }

    void add(List<String> cells) {
      scan.requireCellFor(header, cells);
      if (rows.merge(cells.get(0), 1, Integer::sum) == 1) {
        header.stream()
            .filter(name -> !COLUMNS.containsKey(name) && !NO_VALUES.contains(name))
            .forEach(name -> scan.leaveOut("the column " + Words.quoted(name)));
      }
      String transfer = header.contains("xfer(KiB)") ? cells.get(header.indexOf("xfer(KiB)")) : "-";
      put(row(cells.get(0), transfer, "KiB"), cells, header, COLUMNS);
    }

    void addSummary(List<String> summary) {
      List<String> cells = scan.fields();
      scan.requireWhole(
          !scan.isUnterminated() || cells.size() >= summary.size(),
          "the summary's last row is not whole");
      List<String> whole = cells.subList(0, cells.size() - 1);
      put(scan.row(cells.get(0)).under(setup), whole, summary, SUMMARY);
      if (header.isEmpty() && started) {
        List<String> transfer = Fields.of(options.getOrDefault("xfersize", ""));
        boolean sized = transfer.size() == 2 && Unit.find(transfer.get(1)).isPresent();
        scan.requireKnown(whole.size() > summary.indexOf("Mean(MiB)"), "the row lacks cells");
        put(
            row(cells.get(0), sized ? transfer.get(0) : "-", sized ? transfer.get(1) : ""),
            scan.isUnterminated() ? whole : cells,
            summary,
            SUMMARY_ALONE);
        rows.put(cells.get(0), Integer.MAX_VALUE);
        scan.sink.note(
            "IOR printed no iterations, so its values are the means of its summary. Run it with -v.");
      }
    }

    private Scan.Row row(String access, String transfer, String unit) {
      Scan.Row row = scan.row(access).under(setup);
      for (String option : List.of("api", "tasks")) {
        String value = options.get(option);
        row = value == null ? row : row.with(option.replace("tasks", "processes"), value);
      }
      return transfer.equals("-")
          ? row
          : row.with("size", Math.round(scan.number(transfer).value(Unit.named(unit))));
    }

    void requireAllIterations() {
      scan.requireKnown(
          !started || !rows.isEmpty() || !hasOtherRows, "the test's rows have no known header");
      scan.requireWhole(!started || !rows.isEmpty(), "the test has no results");
      String repetitions = options.getOrDefault("repetitions", "1");
      boolean mayStopEarly = ended && TIME_LIMIT.matcher(setup.others().toString()).find();
      rows.forEach(
          (access, count) -> {
            if (access.equals("remove")
                || !repetitions.matches("\\d{1,9}")
                || count >= Integer.parseInt(repetitions)) {
              return;
            }
            String lack =
                "there are "
                    + Words.count(count, "row")
                    + " for "
                    + access
                    + ", and "
                    + repetitions
                    + " repetitions";
            scan.requireWhole(mayStopEarly, lack);
            scan.sink.note("IOR reached its time limit before its last repetition.");
          });
    }
  }
}
