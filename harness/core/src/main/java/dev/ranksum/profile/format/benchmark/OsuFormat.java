package dev.ranksum.profile.format.benchmark;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Setup;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The OSU micro-benchmarks. A table that comes again with the same settings is a repeat. */
public final class OsuFormat extends TextFormat {
  private static final Pattern TITLE =
      Pattern.compile("# (?:OSU (?:MPI[- ]?)?|OMB (?=Python))(.+?) Test\\b *(\\S*)");
  private static final Pattern HEADER =
      Pattern.compile(
          "#\\s*((Size|(Avg )?Latency)\\W|Bandwidth \\(MB/s|MB/s|Operation +Million)|#?\\s*Overall\\(us\\)");
  private static final Pattern WINDOWS = Pattern.compile("#( +\\d{1,9})+$");
  private static final Pattern STARTUP =
      Pattern.compile("nprocs: (\\S+), min: (\\S+) ms, max: (\\S+) ms, avg: (\\S+) ms");

  /** The parameters that comments state, by the label that each becomes. */
  private static final Map<String, Pattern> PARAMETERS =
      Map.of(
          "creation", Pattern.compile("# Window creation: *(\\S.*)"),
          "sync", Pattern.compile("# Synchronization: *(\\S.*)"),
          "buffers",
              Pattern.compile(
                  "# (?:Send Buffer|Rank 0 Memory) on \\w+ \\((\\w+)\\) and .* \\((\\w+)\\)"),
          "senders",
              Pattern.compile("# Number of (?:Sender threads|forked processes in sender): (\\d+)"),
          "receivers",
              Pattern.compile(
                  "# Number of (?:Receiver threads|forked processes in receiver): (\\d+)"));

  private static final Pattern DATATYPE = Pattern.compile("# Datatype: *(\\w+)");
  private static final Pattern PAIRS =
      Pattern.compile("# \\[ pairs: (\\S+) ] \\[ window size: (\\w+)");
  private static final Pattern TAIL =
      Pattern.compile("(P[\\d.]+) Tail (Lat|BW|MR)\\w*(\\([^)]*\\))?");

  /** The tests between two ranks, and those that state how many they have. */
  private static final Pattern OF_KNOWN_RANKS =
      Pattern.compile("_.*|.*Bandwidth.*|([A-Z]+ )?Latency( Persistent)?|Init");

  private static final String SIZE = "Size";
  private static final String VALIDATION = "Validation";
  private static final String OPERATION = "Operation";
  private static final String TRANSMITTED = "TransmitSize";
  private static final int MOST_COMMENTS = 20;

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
          Map.entry("Millionops/s", Column.of(Measure.rate("rate", "op/s"), "Mop/s")),
          Map.entry(TRANSMITTED, Column.detail("transmitted", "B")),
          Map.entry("Iterations", Column.detail("iterations", "count")));

  public OsuFormat() {
    super("osu", "# O", TITLE.pattern());
  }

  @Override
  protected void read(Scan scan) throws IOException {
    Test test = null;
    Set<List<Object>> tables = new HashSet<>();
    while (scan.next()) {
      scan.require(
          !scan.line().startsWith("DATA VALIDATION ERROR"),
          "the benchmark says " + Words.quoted(scan.line()) + ".");
      Optional<MatchResult> title = scan.match(TITLE);
      if (title.isPresent()) {
        if (test != null) {
          test.close(tables);
        }
        test = new Test(scan, title.get().group(1), title.get().group(2));
      } else if (test != null) {
        test.take(scan.line());
      }
    }
    if (test != null) {
      test.close(tables);
    }
  }

  /** All that follows one title. */
  private static final class Test {
    private final Scan scan;
    private final String title;
    private Labels labels = Labels.NONE;
    private Setup setup;
    private List<String> header = List.of();

    /** With {@code osu_mbw_mr -V}, each column is a window's size, and a caption names the rest. */
    private List<String> windows = List.of();

    private String ofWindows = "";
    private int rows;
    private boolean hasOtherNumbers;

    Test(Scan scan, String title, String version) {
      this.scan = scan;
      this.title = title;
      setup = Setup.NONE.and(version);
    }

    void take(String line) {
      Optional<MatchResult> startup = scan.match(STARTUP);
      if (scan.match(HEADER).isPresent()) {
        header = header(scan);
      } else if (line.startsWith("#")) {
        takeComment(line);
      } else if (startup.isPresent()) {
        putStartup(startup.get());
      } else if (line.startsWith("This is a test with")) {
        scan.leaveOut(Words.quoted(title) + " (it measures nothing)");
        rows = -1;
      } else if (!header.isEmpty() && isRow(scan, header)) {
        scan.requireCellFor(header, scan.fields());
        putRow();
        rows++;
      } else if (rows == 0 && !scan.isUnterminated()) {
        List<String> fields = scan.fields();
        hasOtherNumbers |= fields.stream().filter(Fields::isNumber).count() * 2 > fields.size();
      }
    }

    private void takeComment(String line) {
      labels = withLabels(scan, labels);
      if (line.startsWith("# Uni-directional Bandwidth (MB/sec)")) {
        ofWindows = "MB/s";
      } else if (line.startsWith("# Message Rate Profile")) {
        ofWindows = "Messages/s";
      } else if (!ofWindows.isEmpty() && scan.match(WINDOWS).isPresent()) {
        windows = Fields.of(line.substring(1));
        header = new ArrayList<>(List.of(SIZE));
        header.addAll(Collections.nCopies(windows.size(), ofWindows));
      } else if (rows == 0 && scan.match(DATATYPE).isEmpty()) {
        takeParameter(line);
      }
    }

    /** Any other comment above the rows is taken for a parameter too. */
    private void takeParameter(String line) {
      for (Map.Entry<String, Pattern> parameter : PARAMETERS.entrySet()) {
        Optional<MatchResult> stated = scan.match(parameter.getValue());
        if (stated.isPresent()) {
          MatchResult value = stated.get();
          setup =
              setup.with(
                  parameter.getKey(),
                  value.group(1) + (value.groupCount() > 1 ? "-" + value.group(2) : ""));
          return;
        }
      }
      if (setup.others().size() < MOST_COMMENTS) {
        setup = setup.and(line);
      }
    }

    /** Checking the data takes time, and a derived datatype sends less than the size. */
    private Setup setupOfRow() {
      Setup own = setup.with("validation", header.contains(VALIDATION) ? "on" : "off");
      return header.contains(TRANSMITTED)
          ? own.with("transmitted", scan.fields().get(header.indexOf(TRANSMITTED)))
          : own;
    }

    /** A one-sided test is named after its call, such as MPI_Put. */
    private void putRow() {
      String region = title.startsWith("_") ? "MPI" + title : title;
      put(scan, scan.row(region, labels).under(setupOfRow()), header, windows);
    }

    private void putStartup(MatchResult times) {
      Scan.Row row =
          scan.row(title).under(setup).with("processes", scan.countLabel(times.group(1)));
      List<Reduce> columns = List.of(Reduce.MIN, Reduce.MAX, Reduce.MEAN);
      for (int i = 0; i < columns.size(); i++) {
        Column.of(Column.TIME, "ms").reduced(columns.get(i)).put(row, times.group(i + 2));
      }
      rows++;
    }

    /**
     * Ends the test.
     *
     * @param earlier what tells apart the tests before this one
     */
    void close(Set<List<Object>> earlier) {
      String lack = "no rows were found for " + Words.quoted(title);
      scan.requireKnown(rows != 0 || !hasOtherNumbers, lack);
      scan.requireWhole(rows != 0, lack);
      boolean hidesRanks = !OF_KNOWN_RANKS.matcher(title).matches();
      if (rows > 0 && !earlier.add(List.of(title, labels, setup)) && hidesRanks) {
        scan.sink.note(
            "OSU does not print the number of ranks, so the tables of "
                + Words.quoted(title)
                + " are taken for repeats. Give each number of ranks a case of its own.");
      }
    }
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
    String words = scan.line().replaceFirst("^#", "").replace("Size (B)", SIZE);
    for (String word : Fields.of(TAIL.matcher(words).replaceAll("$1_$2"))) {
      pending += word;
      if (COLUMNS.containsKey(pending)
          || List.of(SIZE, VALIDATION, OPERATION).contains(pending)
          || pending.matches("P[\\d.]+_\\w+")) {
        header.add(pending);
        pending = "";
      }
    }
    scan.requireKnown(
        pending.isEmpty(), "the header has an unknown column at " + Words.quoted(pending));
    return header;
  }

  /**
   * Other output may come between the rows. A lone number is not a row, unless the file ends within
   * it.
   */
  private static boolean isRow(Scan scan, List<String> header) {
    List<String> fields = scan.fields();
    if (header.get(0).equals(OPERATION)) {
      return fields.size() > 1 && fields.get(0).startsWith("shmem_");
    }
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

  private static void put(Scan scan, Scan.Row table, List<String> header, List<String> windows) {
    List<String> cells = scan.fields();
    Scan.Row row = table;
    for (int i = 0; i < cells.size(); i++) {
      String name = header.get(i);
      String cell = cells.get(i);
      switch (name) {
        case SIZE -> row = row.with("size", scan.countLabel(cell));
        case OPERATION -> row = row.with("operation", cell);
        case VALIDATION -> checkValidation(scan, cell);
        default -> {
          if (name.equals("Iterations") || name.equals(TRANSMITTED)) {
            scan.requireKnown(Fields.isDigits(cell), Words.quoted(cell) + " is not a whole number");
          } else {
            scan.requireKnown(
                cell.matches("-?\\d+\\.\\d{2,}") || Printed.isNotFinite(cell),
                Words.quoted(cell) + " is not a number with two decimals");
          }
          Column column = COLUMNS.get(name);
          boolean ofWindow = i > 0 && i <= windows.size();
          (column == null ? tail(name) : column)
              .put(ofWindow ? row.with("window", windows.get(i - 1)) : row, cell);
        }
      }
    }
  }

  /** The one-sided tests have their own words. */
  private static void checkValidation(Scan scan, String cell) {
    if (cell.equals("skipped")) {
      scan.sink.note("the benchmark skipped the validation of some sizes.");
    } else {
      scan.require(
          cell.equals("Pass") || cell.equals("passed"),
          "the benchmark's validation says " + Words.quoted(cell) + ".");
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
