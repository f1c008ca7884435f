package dev.ranksum.profile.format.benchmark;

import dev.ranksum.input.Fields;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.Runs;
import dev.ranksum.profile.format.RunsFormat;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tables of nccl-tests and rccl-tests. */
public final class NcclFormat extends RunsFormat {
  private static final Pattern HEADER = Pattern.compile("# +size +count .*busbw");
  private static final Pattern COLLECTIVE =
      Pattern.compile("# Collective test starting: (?:.*/)?(\\S+?)(?:_perf\\w*)?$");
  private static final Pattern DEVICE = Pattern.compile("# +Rank +\\d+ .*Pid +\\d+ on +(\\S+)");
  private static final Pattern BOUNDS = Pattern.compile("# Out of bounds values *: *(.*)");
  private static final Pattern AVERAGE = Pattern.compile("# Avg bus bandwidth *: *(\\S+) *(.*)");
  private static final Pattern ROW = Pattern.compile("\\d\\S* +\\S+ +[a-z]\\w*(?: |$)");
  private static final Pattern FAILURE = Pattern.compile("Test (\\w+ )?failure|Test timeout");

  /** With NCCL_DEBUG, the library writes into the middle of a row. */
  private static final Pattern LOGGED = Pattern.compile(":\\d+:\\d+ \\[-?\\d+] ");

  private static final Pattern TIMESTAMP = Pattern.compile(" +\\d{4}-\\d\\d-\\d\\d[ T][\\d:]{8}$");
  private static final Measure BUS = Measure.rate("bus_bandwidth", "B/s");
  private static final Map<String, Column> COLUMNS =
      Map.of(
          "time", Column.of(Column.TIME, "us"),
          "cputime", Column.of(Measure.cost("cpu_time", Unit.SECONDS), "us"),
          // They repeat the time, with fewer digits.
          "algbw", Column.of(Column.BANDWIDTH.gated(Gate.WHEN_NAMED), "GB/s"),
          "busbw", Column.of(BUS.gated(Gate.WHEN_NAMED), "GB/s"));

  public NcclFormat() {
    super("nccl", "# nThread \\d+ nGpus|# +size +count .*algbw +busbw", "nGpus", "busbw");
  }

  @Override
  public Reader configure(Settings settings) {
    return reading((scan, runs) -> new Output(scan, runs).read());
  }

  private static final class Output {
    private final Scan scan;
    private final Runs runs;
    private final Set<String> hosts = new HashSet<>();
    private Labels parameters = Labels.NONE;
    private int devices;
    private boolean started;

    /** The cells so far of a row that the library's log has broken. */
    private final List<String> cells = new ArrayList<>();

    Output(Scan scan, Runs runs) {
      this.scan = scan;
      this.runs = runs;
    }

    private boolean next() throws IOException {
      boolean more = scan.next();
      scan.require(
          !scan.line().contains("Test ") || !FAILURE.matcher(scan.line()).find(),
          "the test has failed: " + Words.quoted(scan.line()));
      return more;
    }

    void read() throws IOException {
      while (next()) {
        scan.match(COLLECTIVE)
            .ifPresent(name -> parameters = parameters.with("collective", name.group(1)));
        scan.match(DEVICE)
            .ifPresent(
                device -> {
                  hosts.add(device.group(1));
                  devices++;
                });
        if (scan.line().startsWith("# nThread")) {
          started = true;
          devices = 0;
          if (scan.line().contains("validation: 0")) {
            scan.sink.note("the test did not check its results. Run it with -c 1.");
          }
        } else if (scan.match(HEADER).isPresent()) {
          table(runs.next(devices == 0 ? parameters : parameters.with("gpus", devices)));
          parameters = Labels.NONE;
          devices = 0;
          started = false;
        }
      }
      scan.requireWhole(!started, "the last test has no table");
    }

    private void table(Labels labels) throws IOException {
      List<String> header =
          scan.fields().stream().skip(1).filter(title -> !title.equals("timestamp")).toList();
      scan.require(
          header.indexOf("type") == 2 && firstTime(header) > 0,
          "Ranksum does not know this layout of nccl-tests.");
      boolean hasUnits = false;
      while (next()) {
        Optional<MatchResult> average = scan.match(AVERAGE);
        if (scan.line().startsWith("#")) {
          scan.requireWhole(cells.isEmpty(), "the row before this line is not whole");
          scan.requireWhole(scan.match(HEADER).isEmpty(), "the table before this one has no end");
          hasUnits |=
              scan.line().matches("# +\\(B\\) +\\(elements\\) +\\(us\\) +\\(GB/s\\) +\\(GB/s\\).*");
          scan.match(BOUNDS)
              .ifPresent(
                  bounds ->
                      scan.require(
                          bounds.group(1).matches("0 +OK"),
                          "the test found values out of bounds: " + Words.quoted(bounds.group(1))));
        } else if (gather(header)) {
          scan.require(
              hasUnits,
              "Ranksum does not know this layout of nccl-tests: its units are not us and GB/s.");
          row(header, labels);
          cells.clear();
        }
        if (average.isPresent()) {
          scan.requireWhole(!scan.isUnterminated(), "the average is not whole");
          scan.require(
              !average.get().group(2).contains("FAILED"),
              "the bandwidth is below the test's own limit.");
          scan.row("Avg bus bandwidth", labels)
              .put(Column.BANDWIDTH, average.get().group(1), Unit.named("GB/s"));
          return;
        }
      }
      scan.requireWhole(false, "the table has no line \"Avg bus bandwidth\"");
    }

    private static int firstTime(List<String> header) {
      return Math.max(header.indexOf("time"), header.indexOf("cputime"));
    }

    /** Takes the cells of the current line, and says whether they complete a row. */
    private boolean gather(List<String> header) {
      String line = withoutLog(scan.line());
      List<String> words = Fields.of(TIMESTAMP.matcher(line).replaceFirst(""));
      boolean starts = ROW.matcher(line).lookingAt() && Fields.isNumber(words.get(1));
      scan.requireWhole(!starts || cells.isEmpty(), "the row before this one is not whole");
      if (starts || (!cells.isEmpty() && !words.isEmpty() && Fields.isNumber(words.get(0)))) {
        cells.addAll(words);
        // A collective that reduces nothing may leave its operation blank.
        if (header.indexOf("redop") == 3 && cells.size() > 3 && Fields.isNumber(cells.get(3))) {
          cells.add(3, "none");
        }
      } else {
        scan.requireWhole(
            words.stream().filter(Fields::isNumber).count() < 6
                || !Character.isDigit(line.charAt(0)),
            Words.quoted(line) + " is no whole row");
      }
      return cells.size() >= header.size();
    }

    /** The host's name follows the last cell without a blank. */
    private String withoutLog(String line) {
      Matcher logged = LOGGED.matcher(line);
      if (!logged.find()) {
        return line;
      }
      String before = line.substring(0, logged.start());
      return hosts.stream()
          .filter(before::endsWith)
          .max(Comparator.comparingInt(String::length))
          .map(host -> before.substring(0, before.length() - host.length()))
          .orElseGet(() -> before.substring(0, before.lastIndexOf(' ') + 1))
          .strip();
    }

    private void row(List<String> header, Labels ofRun) {
      scan.requireCellFor(header, cells);
      Labels labels = ofRun.with("size", scan.countLabel(cells.get(0))).with("type", cells.get(2));
      int firstTime = firstTime(header);
      for (int i = 3; i < firstTime; i++) {
        labels =
            cells.get(i).matches("none|-1") ? labels : labels.with(header.get(i), cells.get(i));
      }
      boolean empty = cells.get(0).equals("0");
      if (empty) {
        scan.leaveOut("the rows of size 0");
      }
      String region = "out-of-place";
      for (int i = firstTime; i < header.size(); i++) {
        String title = header.get(i);
        String cell = cells.get(i);
        region = i > firstTime && title.equals(header.get(firstTime)) ? "in-place" : region;
        Column column = COLUMNS.get(title);
        if (title.equals("#wrong")) {
          scan.require(
              cell.matches("0|N/A"),
              "the " + region + " test has " + Words.quoted(cell) + " wrong values.");
        } else if (column == null && !title.equals("error")) {
          scan.leaveOut("the column " + Words.quoted(title));
        } else if (column != null && !empty) {
          column.put(scan.row(region, labels), cell);
        }
      }
    }
  }
}
