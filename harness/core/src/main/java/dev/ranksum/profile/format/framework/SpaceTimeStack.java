package dev.ranksum.profile.format.framework;

import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.CallPaths;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.Readings;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One report of the space-time stack: its top-down tree, and the peak of each memory space. */
final class SpaceTimeStack {
  static final String BEGIN = "BEGIN KOKKOS PROFILING REPORT";

  private static final String BRANCH = "|-> ";
  private static final Pattern ROW =
      Pattern.compile(
          "(?<mean>\\S+) sec \\S+% \\S+% (?<imbalance>\\S+)% "
              + "(?:-{6} |(?<remainder>\\S+)% (?:\\S+e[+-]\\d+ |-?nan |inf )?)?"
              + "(?<calls>\\d+) (?<name>.*) \\[(?<kind>for|reduce|scan|region|copy)]");
  private static final Pattern TOTAL = Pattern.compile("TOTAL TIME: (\\S+) seconds");
  private static final Pattern SPACE = Pattern.compile("KOKKOS (\\S+) SPACE:");
  private static final Pattern PEAK =
      Pattern.compile("(MAX MEMORY ALLOCATED|Host process high water mark.*): (\\S+) kB");

  /** The tool divides by 1,024 for what it calls kB. */
  private static final Unit KIB = Unit.named("KiB");

  /** Percentages have one decimal. */
  private static final double SHARE_STEP = 0.001;

  private final PrintedReport report;
  private final Readings readings;
  private final Sink sink;
  private final CallPaths paths = new CallPaths();

  /**
   * A row of the tree.
   *
   * @param imbalance by what share the slowest rank exceeds the mean; NaN if it is not known
   * @param remainder the share of its time that is its own; NaN if the row does not say
   */
  private record Entry(
      String name,
      String kind,
      Printed mean,
      double imbalance,
      double remainder,
      Printed calls,
      List<Entry> children) {}

  SpaceTimeStack(PrintedReport report, Readings readings, Sink sink) {
    this.report = report;
    this.readings = readings;
    this.sink = sink;
  }

  void read() throws IOException {
    readings.startReport();
    report.followThisRank();
    put(paths.root(), readTree());
    // The rank with the highest peak prints each memory space.
    report.followAllRanks();
    readMemory();
    sink.leftOut("the bottom-up tree");
    sink.leftOut("the single allocations");
    if (readings.reports() == 1) {
      paths.sendTo(sink, 1);
    }
  }

  private void nextLine() throws IOException {
    report.nextOf("the Kokkos report");
    if (report.line().contains(BEGIN)) {
      throw report.error(
          "a report begins inside another. Build the Kokkos Tools with MPI, or give each rank's"
              + " output a file of its own.");
    }
  }

  private List<Entry> readTree() throws IOException {
    int margin = report.indent();
    List<List<Entry>> open = new ArrayList<>(List.of(new ArrayList<>()));
    int rows = 0;
    boolean hasTotal = false;
    for (nextLine(); !report.text().startsWith("BOTTOM-UP TIME TREE"); nextLine()) {
      Matcher total = TOTAL.matcher(report.text());
      int branch = report.line().indexOf(BRANCH);
      if (total.matches()) {
        hasTotal = true;
        Printed seconds = report.number(total.group(1)).withDigits(6);
        readings
            .row(Readings.APPLICATION, report::error)
            .put(Measure.TIME_INCLUSIVE, Reduce.MAX, seconds);
        sink.runTime(seconds.value(Scan.ONE));
      } else if (branch >= margin) {
        int depth = (branch - margin) / BRANCH.length();
        report.requireWhole(
            depth < open.size() && (branch - margin) % BRANCH.length() == 0,
            "the row has no parent");
        if (depth >= CallPaths.DEEPEST || ++rows > Series.MOST) {
          throw report.error("the tree is too deep or too large.");
        }
        Entry entry = entry(report.line().substring(branch + BRANCH.length()).strip());
        open.subList(depth + 1, open.size()).clear();
        open.get(depth).add(entry);
        open.add(entry.children());
      } else if (report.line().contains("% ") && report.line().contains(" sec ")) {
        throw report.unknownRow("the space-time stack");
      }
    }
    report.requireWhole(hasTotal, "the total time is missing");
    return open.get(0);
  }

  private Entry entry(String text) {
    Matcher row = ROW.matcher(text);
    if (!row.matches()) {
      throw report.unknownRow("the space-time stack");
    }
    return new Entry(
        row.group("name"),
        row.group("kind"),
        report.number(row.group("mean")),
        share(row.group("imbalance")),
        share(row.group("remainder")),
        report.number(row.group("calls")),
        new ArrayList<>());
  }

  private double share(@Nullable String percent) {
    return percent == null || Printed.isNotFinite(percent)
        ? Double.NaN
        : report.number(percent).value(Scan.ONE) / 100;
  }

  private void put(CallPaths.Node parent, List<Entry> entries) {
    Map<String, Long> namesakes =
        entries.stream().collect(Collectors.groupingBy(Entry::name, Collectors.counting()));
    for (Entry entry : entries) {
      boolean shared = namesakes.getOrDefault(entry.name(), 0L) > 1;
      CallPaths.Node node =
          paths.child(
              parent, entry.name() + (shared ? " [" + entry.kind() + "]" : ""), report::error);
      double mean = entry.mean().value(Scan.ONE);
      double step = entry.mean().resolution(Scan.ONE);
      double beneath =
          entry.children().stream().mapToDouble(child -> child.mean().value(Scan.ONE)).sum();
      double own = Double.isNaN(entry.remainder()) ? mean - beneath : mean * entry.remainder();
      Readings.Row row = readings.row(node.region(), report::error);
      row.put(Measure.TIME_INCLUSIVE, Reduce.MEAN, entry.mean());
      row.put(
          Measure.TIME_INCLUSIVE,
          Rank.of(Reduce.MAX),
          OptionalInt.empty(),
          mean * (1 + (Double.isNaN(entry.imbalance()) ? 0 : entry.imbalance())),
          step + SHARE_STEP * mean);
      row.put(Measure.TIME, Rank.of(Reduce.MEAN), OptionalInt.empty(), Math.max(0, own), step);
      row.put(Measures.UNSTEADY_CALLS, Rank.none(), entry.calls(), Scan.ONE);
      node.addInclusive(mean);
      put(node, entry.children());
    }
  }

  private void readMemory() throws IOException {
    String space = "";
    for (nextLine(); !report.text().startsWith("END KOKKOS PROFILING REPORT"); nextLine()) {
      Matcher heading = SPACE.matcher(report.text());
      Matcher peak = PEAK.matcher(report.text());
      if (heading.matches()) {
        space = heading.group(1);
      } else if (peak.matches() && report.number(peak.group(2)).number().signum() > 0) {
        Readings.Row row = readings.row(Readings.APPLICATION, report::error);
        row.with("space", peak.group(1).startsWith("Host") ? "process" : space)
            .add(Measures.PEAK_MEMORY, Rank.of(Reduce.MAX), report.number(peak.group(2)), KIB);
      }
    }
  }
}
