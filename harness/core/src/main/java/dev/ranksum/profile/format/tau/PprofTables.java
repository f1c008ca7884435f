package dev.ranksum.profile.format.tau;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.input.Ranks;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Timers;
import dev.ranksum.text.Words;
import java.util.Arrays;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Reads the tables of {@code pprof}, holding one at a time, and checks them against each other. */
final class PprofTables {
  private static final Pattern TIME_CELL =
      Pattern.compile(
          "(?:(\\d{1,6}):)??(?:(\\d{1,6}):)?(\\d{1,6}),?(\\d{3})|(?:(\\d{1,6}):)?(\\d{1,6}):(\\d\\d)\\.(\\d{3})");
  private static final Pattern PERCENT = Pattern.compile("\\d{1,6}\\.\\d");
  private static final Unit MILLISECONDS = Unit.named("ms");
  private static final Measure COUNTER = Measure.cost("counter", "count");
  private static final Measure COUNTER_INCLUSIVE =
      Measure.cost("counter_inclusive", "count").gated(Gate.WHEN_NAMED);
  private static final int CALL_DIGITS = 6;
  private static final int COUNTER_DIGITS = 4;

  /** A sum of printed values, and how far off it may be. */
  private record Cell(double value, double resolution) {
    static final Cell ZERO = new Cell(0, 0);

    Cell plus(Cell other) {
      return new Cell(value + other.value, resolution + other.resolution);
    }

    boolean agreesWith(Cell other) {
      return Math.abs(value - other.value)
          <= resolution + other.resolution + 0.01 * Math.abs(value);
    }
  }

  private final Scan scan;
  private final Map<Series, Cell> table = new LinkedHashMap<>();
  private final BitSet nodes = new BitSet();
  private final Map<Reduce, Integer> summaryRows = new EnumMap<>(Reduce.class);
  private final Set<String> earlierRegions = new HashSet<>();
  private String regionOfLastLine = "";
  private Cell callsOfThreads = Cell.ZERO;
  private long lastThread = -1;
  private int threads;
  private boolean folded;
  private boolean lastRowRepeatsAName;

  private boolean open;
  private boolean events;
  private Rank rank = Rank.none();
  private OptionalInt thread = OptionalInt.empty();
  private boolean counters;
  private int numbers;
  private int rows;

  PprofTables(Scan scan) {
    this.scan = scan;
  }

  boolean inEvents() {
    return events;
  }

  /** Starts the table of a thread's timers, or of its user events. */
  void startThread(int node, int number, boolean ofEvents) {
    close();
    long place = ((long) node << 32) + number;
    if (ofEvents) {
      scan.require(
          place == lastThread, "these user events do not follow their own thread's table.");
    } else {
      scan.require(
          place > lastThread && summaryRows.isEmpty(),
          "node " + node + " comes again or out of order. Give the output of one pprof call.");
      lastThread = place;
      threads++;
      nodes.set(node);
    }
    start(Rank.of(node), OptionalInt.of(number), ofEvents);
  }

  void startSummary(Reduce by) {
    close();
    scan.require(
        !summaryRows.containsKey(by),
        "this summary comes twice. Give the output of one pprof call.");
    start(Rank.of(by), OptionalInt.empty(), false);
  }

  private void start(Rank newRank, OptionalInt newThread, boolean ofEvents) {
    open = true;
    events = ofEvents;
    rank = newRank;
    thread = newThread;
    numbers = ofEvents ? 5 : 0;
    rows = 0;
  }

  void take(String line) {
    List<String> fields = Fields.of(line);
    if (!open || fields.isEmpty()) {
      return;
    }
    regionOfLastLine = "";
    if (line.startsWith("%Time")) {
      counters = line.contains("Count/Call");
      numbers = line.contains("Standard") ? 7 : 6;
    } else if (line.startsWith("-----") && rows > 0) {
      close();
    } else if (events ? Fields.isNumber(fields.get(0)) : PERCENT.matcher(fields.get(0)).matches()) {
      boolean isRow =
          fields.size() == 1
              || Character.isDigit(fields.get(1).charAt(0))
              || fields.get(1).startsWith("-");
      if (isRow) {
        scan.requireKnown(
            numbers > 0 && fields.size() > numbers, "the row lacks columns, or its table a header");
        rows++;
        String name = String.join(" ", fields.subList(numbers, fields.size()));
        if (events) {
          addEvent(name, fields);
        } else if (TauNames.repeatsTime(name)) {
          scan.leaveOut(TauNames.REPEATED_TIMERS);
        } else {
          addTimer(TauNames.region(name), fields);
        }
      }
    }
  }

  private void addTimer(String region, List<String> fields) {
    folded |= region.equals("-others-");
    lastRowRepeatsAName =
        table.containsKey(new Series(region, Labels.NONE, TauNames.calls(region, false)));
    add(
        region,
        Labels.NONE,
        counters ? COUNTER : Timers.withRoleOf(region, Measure.TIME),
        amount(fields.get(1)));
    add(
        region,
        Labels.NONE,
        counters ? COUNTER_INCLUSIVE : Measure.TIME_INCLUSIVE,
        amount(fields.get(2)));
    add(region, Labels.NONE, TauNames.calls(region, false), count(fields.get(3), CALL_DIGITS));
    Cell children = count(fields.get(4), CALL_DIGITS);
    Unit perCall = Unit.named(counters ? "count" : "us");
    Cell eachCall = new Cell(scan.number(fields.get(5)).value(perCall), 0);
    if (scan.sink.wantsDetail()) {
      add(region, Labels.NONE, Measure.count("child_calls", "count"), children);
      table.putIfAbsent(
          new Series(region, Labels.NONE, Measure.cost("inclusive_per_call", perCall.base())),
          eachCall);
    }
  }

  private void addEvent(String name, List<String> fields) {
    TauNames.event(name)
        .ifPresentOrElse(
            event -> {
              Cell count = count(fields.get(0), COUNTER_DIGITS);
              Cell mean = count(fields.get(3), COUNTER_DIGITS);
              add(event.region(), event.labels(), event.count(), count);
              add(
                  event.region(),
                  event.labels(),
                  event.total(),
                  new Cell(
                      count.value() * mean.value(),
                      count.value() * mean.resolution()
                          + count.resolution() * Math.abs(mean.value())));
            },
            () -> scan.leaveOut(TauNames.REPEATED_EVENTS));
  }

  private void add(String region, Labels labels, Measure measure, Cell cell) {
    regionOfLastLine = region;
    table.merge(new Series(region, labels, measure), cell, Cell::plus);
  }

  /**
   * From 1 ms up, a time is cut to whole milliseconds and written as {@code 21,885} or {@code
   * 11:48.260}. Below, it has three digits.
   */
  private Cell amount(String text) {
    if (counters) {
      return count(text, COUNTER_DIGITS);
    }
    if (text.contains(":") || text.contains(",")) {
      scan.requireKnown(TIME_CELL.matcher(text).matches(), Words.quoted(text) + " is not a time");
      String[] parts = text.split("[:.,]", -1);
      long seconds =
          Arrays.stream(parts, 0, parts.length - 1)
              .mapToLong(Long::parseLong)
              .reduce(0, (sum, part) -> 60 * sum + part);
      return new Cell((1000 * seconds + Long.parseLong(parts[parts.length - 1])) / 1e3, 1e-3);
    }
    Printed printed =
        Fields.isDigits(text)
            ? scan.number(text.equals("0") ? "0.000" : text)
            : scan.number(text).withDigits(3);
    return new Cell(printed.value(MILLISECONDS), printed.resolution(MILLISECONDS));
  }

  private Cell count(String text, int digits) {
    Printed printed = scan.number(text);
    return new Cell(
        printed.value(Scan.ONE),
        Fields.isDigits(text) ? 0 : printed.withDigits(digits).resolution(Scan.ONE));
  }

  private void close() {
    if (!open) {
      return;
    }
    open = false;
    scan.requireWhole(rows > 0, "a table has no rows");
    if (!events) {
      check();
    }
    table.forEach(
        (series, cell) -> {
          scan.markValues();
          earlierRegions.add(series.region());
          scan.sink
              .channel(series.region(), series.labels(), series.measure())
              .add(rank, thread, cell.value(), cell.resolution());
        });
    table.clear();
  }

  private void check() {
    Cell root =
        table.get(
            new Series(
                ".TAU application",
                Labels.NONE,
                counters ? COUNTER_INCLUSIVE : Measure.TIME_INCLUSIVE));
    Cell exclusive = sum(measure -> counters ? measure.equals(COUNTER) : measure.role().isTime());
    boolean addsUp =
        thread.equals(OptionalInt.of(0)) || rank.is(Reduce.SUM) || rank.is(Reduce.MEAN);
    scan.requireWhole(
        root == null || !addsUp || folded || scan.partial || exclusive.agreesWith(root),
        "the exclusive values of a table do not add up to its root timer");
    if (!rank.is(Reduce.SUM) && !counters) {
      table.forEach(
          (series, cell) ->
              scan.sink.runTime(series.measure().role() == Role.INCLUSIVE_TIME ? cell.value() : 0));
    }
    Cell calls = sum(measure -> measure.role() == Role.CALLS);
    if (!(rank instanceof Rank.Reduced summary)) {
      callsOfThreads = callsOfThreads.plus(calls);
      return;
    }
    summaryRows.put(summary.by(), rows);
    boolean agrees =
        Math.abs(calls.value() - callsOfThreads.value())
            <= calls.resolution() + callsOfThreads.resolution();
    scan.requireWhole(
        !rank.is(Reduce.SUM) || threads == 0 || folded || scan.partial || agrees,
        "the calls of the threads do not add up to those of the total table");
  }

  private Cell sum(Predicate<Measure> wanted) {
    return table.entrySet().stream()
        .filter(entry -> wanted.test(entry.getKey().measure()))
        .map(Map.Entry::getValue)
        .reduce(Cell.ZERO, Cell::plus);
  }

  /** A name ends its row, so in a file that ends without a line break the last name may be cut. */
  private void checkLastName() {
    // A call path that is cut after its first name would be added to that name's own row.
    scan.requireWhole(!lastRowRepeatsAName, "the last row is not whole");
    if (regionOfLastLine.isEmpty() || earlierRegions.contains(regionOfLastLine)) {
      return;
    }
    boolean repeatsEarlierTables =
        rank instanceof Rank.Reduced && !earlierRegions.isEmpty() && !folded && !scan.partial;
    scan.requireWhole(!repeatsEarlierTables, "the last row is not whole");
    scan.sink.note(
        "pprof's last line does not end, so the name "
            + Words.quoted(regionOfLastLine)
            + " may be cut short, and rows may be missing.");
  }

  void finish() {
    if (open && scan.isUnterminated()) {
      checkLastName();
    }
    close();
    if (folded) {
      scan.sink.incomplete();
      scan.sink.note(
          "pprof -n has folded the smaller regions into \"-others-\", so regions can come and go. Run pprof without -n.");
    }
    if (scan.partial) {
      return;
    }
    scan.requireWhole(
        threads < 2 || summaryRows.size() >= 2,
        "the summaries that follow several threads are missing");
    // The table of minima leaves out what some thread never called.
    summaryRows.remove(Reduce.MIN);
    scan.requireWhole(
        Set.copyOf(summaryRows.values()).size() <= 1, "the summaries differ in length");
    if (threads > 0) {
      Ranks.requireAll(nodes.stream(), scan.sink.expectedRanks(), scan.source());
    }
  }
}
