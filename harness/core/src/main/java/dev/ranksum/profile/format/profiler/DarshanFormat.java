package dev.ranksum.profile.format.profiler;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.format.Column;
import dev.ranksum.profile.format.MpiCalls;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Setup;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The text of {@code darshan-parser}. Each layer sees the same bytes, so layers are regions of
 * their own. Values are sums over files and ranks.
 */
public final class DarshanFormat extends TextFormat {
  private static final Pattern JOB = Pattern.compile("# (nprocs|run time): *(\\S+)");
  private static final Pattern LISTED_MODULE =
      Pattern.compile("# (POSIX|MPI-IO|STDIO) module: \\d+ bytes");
  private static final Pattern MODULE = Pattern.compile("# (\\S+) module data");
  private static final Pattern TOTAL = Pattern.compile("total_(\\w+): *(\\S*)");
  private static final Pattern BANDWIDTH =
      Pattern.compile("# agg_perf_by_slowest: *(\\S+)( # MiB/s)?");
  private static final Pattern HISTOGRAM =
      Pattern.compile("SIZE_(READ|WRITE)_(?:AGG_)?(\\w+)_(\\w+)");
  private static final Pattern CALLS =
      Pattern.compile(
          "(?:(?:INDEP|COLL|SPLIT|NB)_)?(READ|WRITE|OPEN|SEEK|STAT|F?D?SYNC|FLUSH|VIEW)E?S");
  private static final Pattern TIME = Pattern.compile("F_(READ|WRITE|META)_TIME");

  /** Calls that are counted, and are no reads, writes or the like of a layer. */
  private static final Pattern OTHER_CALLS =
      Pattern.compile(
          "FDOPENS|DUPS|FILENOS|MMAPS|RENAME_SOURCES|(READ|WRITE)XS|LOOKUPS|REMOVES|CREATES|REDEFS|(OBJ|ARRAY|KV)_\\w+S|\\w+_WAITS");

  private static final Measure JOB_TIME = Column.TIME.as(Role.JOB_TIME).gated(Gate.WHEN_NAMED);

  public DarshanFormat() {
    super("darshan", "# darshan log version", "darshan log version:");
  }

  @Override
  public List<String> keys() {
    return List.of("partial");
  }

  @Override
  protected void read(Scan scan) throws IOException {
    Map<String, Double> job = new HashMap<>();
    Set<String> unread = new TreeSet<>();
    RecordCheck records = new RecordCheck(scan);
    Set<String> modules = new TreeSet<>();
    Set<String> withValues = new TreeSet<>();
    Setup setup = Setup.NONE;
    String module = "";
    boolean hasNoModules = false;
    while (scan.next()) {
      String line = scan.line();
      if (!line.startsWith("#")) {
        readData(scan, module, records, withValues).ifPresent(unread::remove);
        continue;
      }
      scan.requireKnown(
          !line.matches("# darshan log version: *[12]\\..*"),
          "this is a log of Darshan 2 or older");
      hasNoModules |= line.startsWith("# no module data available");
      if (line.startsWith("# exe:")) {
        setup = Setup.NONE.and(line);
      } else if (line.startsWith("# nprocs:")) {
        setup = setup.with("processes", line.substring(line.indexOf(':') + 1));
      } else if (line.startsWith("# Total file counts")) {
        unread.remove(module);
        scan.leaveOut("the counts of files");
      }
      Setup ofJob = setup;
      scan.require(
          scan.partial || !line.contains("module contains incomplete data"),
          "Darshan ran out of room, so its totals are too low. Raise DARSHAN_MODMEM, or set partial: true.");
      scan.match(JOB)
          .ifPresent(fact -> job.put(fact.group(1), scan.number(fact.group(2)).value(Scan.ONE)));
      scan.match(JOB)
          .filter(fact -> fact.group(1).equals("run time"))
          .ifPresent(fact -> scan.row("job").under(ofJob).put(JOB_TIME, fact.group(2), Scan.ONE));
      scan.match(LISTED_MODULE).ifPresent(listed -> unread.add(listed.group(1)));
      module = scan.match(MODULE).map(start -> start.group(1)).orElse(module);
      scan.match(MODULE).ifPresent(start -> modules.add(start.group(1)));
      Optional<MatchResult> bandwidth = scan.match(BANDWIDTH);
      if (bandwidth.isPresent()) {
        scan.requireWhole(
            !scan.isUnterminated() || bandwidth.get().group(2) != null,
            "the last line does not end");
        unread.remove(module);
        withValues.add(module);
        scan.row(module)
            .under(setup)
            .put(
                module.equals("STDIO") ? Column.BANDWIDTH.gated(Gate.WHEN_NAMED) : Column.BANDWIDTH,
                bandwidth.get().group(1),
                Unit.named("MiB/s"));
      }
    }
    records.close();
    scan.require(
        modules.isEmpty()
            || unread.isEmpty()
            || !modules.stream().allMatch(name -> name.startsWith("DXT_")),
        "this is the trace of darshan-dxt-parser, which Ranksum does not read. Use darshan-parser.");
    scan.requireWhole(
        unread.isEmpty(), "the data of the module " + Words.some(unread, 5) + " is missing");
    scan.requireWhole(hasNoModules || !module.isEmpty(), "there is no module's data");
    modules.removeAll(withValues);
    modules.forEach(name -> scan.leaveOut("the module " + name));
    scan.sink.runTime(job.getOrDefault("nprocs", 0.0) * job.getOrDefault("run time", 0.0));
  }

  /** Reads a record's row or a total, and returns its module. */
  private static Optional<String> readData(
      Scan scan, String module, RecordCheck records, Set<String> withValues) {
    Optional<MatchResult> total = scan.match(TOTAL);
    if (total.isPresent()) {
      scan.requireWhole(!scan.isUnterminated(), "the last line does not end");
      // A file with both has each number twice.
      if (!records.hasRowsOf(module)
          && add(scan, module, total.get().group(1), total.get().group(2))) {
        withValues.add(module);
      }
      return Optional.of(module);
    }
    List<String> cells = scan.fields();
    if (cells.isEmpty()
        || !(cells.get(0).equals(module)
            || (scan.isUnterminated() && module.startsWith(cells.get(0))))) {
      return Optional.empty();
    }
    // A record may lack its name, and the mount point and type that follow from that.
    scan.requireKnown(cells.size() >= (scan.isUnterminated() ? 6 : 5), "the row has no value");
    records.count(module, cells.get(3));
    if (add(scan, module, cells.get(3), cells.get(4))) {
      withValues.add(module);
    }
    return Optional.of(module);
  }

  /** Says whether the counter is read, as those are that can be added up. */
  private static boolean add(Scan scan, String module, String counter, String value) {
    String name =
        counter.substring(
            counter.startsWith(module + "_") ? module.length() + 1 : counter.indexOf('_') + 1);
    Matcher histogram = HISTOGRAM.matcher(name);
    Matcher calls = CALLS.matcher(name);
    Matcher time = TIME.matcher(name);
    if (histogram.matches()) {
      add(
          scan,
          row(scan, module, histogram.group(1))
              .with("sizes", (histogram.group(2) + "-" + histogram.group(3)).replace("-PLUS", "+")),
          count(module, MpiCalls.REQUESTS),
          value);
    } else if (calls.matches()) {
      add(scan, row(scan, module, calls.group(1)), count(module, Measure.CALLS), value);
    } else if (time.matches()) {
      add(scan, row(scan, module, time.group(1)), Measure.TIME, value);
    } else if (name.equals("BYTES_READ") || name.equals("BYTES_WRITTEN")) {
      add(
          scan,
          row(scan, module, name.endsWith("READ") ? "READ" : "WRITE"),
          count(module, Measure.BYTES),
          value);
    } else {
      if (OTHER_CALLS.matcher(name).matches() && value.matches("[1-9]\\d*")) {
        scan.leaveOut(counter);
      }
      return false;
    }
    if (value.startsWith("-")) {
      scan.leaveOut(counter + " (not recorded)");
    }
    return true;
  }

  private static void add(Scan scan, Scan.Row row, Measure measure, String value) {
    if (scan.number(value).number().signum() < 0) {
      row.reduced(Reduce.SUM).unknown(measure);
    } else {
      row.reduced(Reduce.SUM).add(measure, value, Scan.ONE);
    }
  }

  private static Scan.Row row(Scan scan, String module, String operation) {
    return scan.row(module + " " + operation.toLowerCase(Locale.ROOT));
  }

  /** What a program prints varies with its timings, and what lies beneath MPI-IO with the MPI. */
  private static Measure count(String module, Measure usual) {
    if (module.equals("STDIO")) {
      return Measure.unsteadyCount(usual.name(), usual.unit());
    }
    return module.equals("POSIX") ? usual.perTestbed() : usual;
  }

  /**
   * Every record of a module has the same counters, which shows a file that was cut between two
   * rows.
   */
  private static final class RecordCheck {
    private final Scan scan;
    private final Map<String, Integer> rowsByCounter = new HashMap<>();
    private String module = "";

    RecordCheck(Scan scan) {
      this.scan = scan;
    }

    boolean hasRowsOf(String name) {
      return module.equals(name);
    }

    void count(String rowModule, String counter) {
      if (!rowModule.equals(module)) {
        close();
        module = rowModule;
      }
      rowsByCounter.merge(counter, 1, Integer::sum);
    }

    void close() {
      boolean regular = List.of("POSIX", "MPI-IO", "STDIO").contains(module);
      boolean whole =
          Set.copyOf(rowsByCounter.values()).size() == 1
              && rowsByCounter.keySet().stream()
                  .anyMatch(counter -> counter.endsWith("_F_VARIANCE_RANK_BYTES"));
      scan.requireWhole(!regular || whole, "a record of the module " + module + " lacks counters");
      rowsByCounter.clear();
    }
  }
}
