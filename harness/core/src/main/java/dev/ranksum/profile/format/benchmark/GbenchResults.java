package dev.ranksum.profile.format.benchmark;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.format.Runs;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Tells the repetitions of one benchmark from its statistics, and from another of its name. */
final class GbenchResults {
  static final Measure REAL_TIME = Measure.cost("real_time", Unit.SECONDS);
  static final Measure ITEMS = Measure.rate("rate", "1/s");

  private static final Pattern STATISTIC = Pattern.compile("(.*)_(mean|median|stddev|cv)");

  /** A number as it was written. That of a statistic need not be finite. */
  record Value(String text, Unit unit) {}

  private final Scan scan;
  private final Runs runs;
  private final List<Glob> ignored;
  private final Set<String> counters = new TreeSet<>();

  /** The benchmark that is being read: its rows stand together. */
  private String name = "";

  private String family = "";
  private @Nullable Labels labels;
  private boolean summarised;
  private String iterationsOfMean = "";
  private Map<Measure, Value> mean = Map.of();

  GbenchResults(Scan scan, Runs runs, List<Glob> ignored) {
    this.scan = scan;
    this.runs = runs;
    this.ignored = ignored;
  }

  /**
   * Adds one repetition. Benchmarks of one name differ by their {@code ofFamily}, if it is known.
   */
  void add(String benchmark, String ofFamily, Map<Measure, Value> values) {
    if (!benchmark.equals(name) || !ofFamily.equals(family) || summarised) {
      moveTo(benchmark);
      family = ofFamily;
    }
    put(values);
  }

  /**
   * Adds a row that does not say whether it is a statistic. One that a program defines has any
   * name, and the {@code iterations} of the mean before it.
   */
  void addUntyped(String benchmark, String iterations, Map<Measure, Value> values) {
    Matcher statistic = STATISTIC.matcher(benchmark);
    if (summarised
        && benchmark.startsWith(name + "_")
        && !statistic.matches()
        && iterations.equals(iterationsOfMean)) {
      scan.sink.note(
          Words.quoted(benchmark) + " is left out: it seems to be a statistic of the row before.");
    } else if (statistic.matches()
        && (statistic.group(1).equals(name) || statistic.group(2).equals("mean"))) {
      addStatistic(statistic.group(1), statistic.group(2), values);
      iterationsOfMean = iterations;
    } else {
      add(benchmark, "", values);
    }
  }

  void addStatistic(String benchmark, String statistic, Map<Measure, Value> values) {
    // The mean is the first statistic of each benchmark.
    if (!benchmark.equals(name) || (summarised && statistic.equals("mean"))) {
      moveTo(benchmark);
    }
    summarised = true;
    if (labels != null || !statistic.matches("mean|median")) {
      leaveOutStatistic();
    } else if (statistic.equals("mean")) {
      mean = values;
    } else {
      scan.sink.note("of benchmarks that list no repetitions, the median is read.");
      put(values);
    }
  }

  void leaveOutStatistic() {
    scan.leaveOut("the statistics of repetitions and of complexity");
  }

  void leaveOut(String counter) {
    if (counters.size() < 100) {
      counters.add(counter);
    }
  }

  /** A benchmark that has failed gives a time of 0, and its program exits with 0. */
  void stopped(String benchmark, boolean failed, String message) {
    if (!isIgnored(benchmark)) {
      String what = "the benchmark " + Words.quoted(benchmark);
      if (failed) {
        scan.markValues();
        scan.sink.failedInPart(
            scan.error(
                what
                    + " reports an error: "
                    + Words.quoted(message)
                    + ". If it cannot run here, list it under \"ignore\"."));
      } else {
        scan.sink.note(what + " was skipped: " + Words.quoted(message) + ".");
      }
    }
  }

  void endRun() {
    moveTo("");
    if (!counters.isEmpty()) {
      scan.sink.note(
          "the counters "
              + Words.some(counters, 5)
              + " are left out, since nothing says which way is better. A json collector reads them.");
    }
    counters.clear();
  }

  private boolean isIgnored(String benchmark) {
    boolean is = ignored.stream().anyMatch(glob -> glob.matches(benchmark));
    if (is) {
      scan.leaveOut("the benchmarks under \"ignore\"");
    }
    return is;
  }

  private void moveTo(String benchmark) {
    // No median has followed: the benchmark's own name ends in "_mean", or the library is old.
    if (labels == null && !mean.isEmpty()) {
      name += "_mean";
      put(mean);
    }
    name = benchmark;
    family = "";
    labels = null;
    summarised = false;
    iterationsOfMean = "";
    mean = Map.of();
  }

  private void put(Map<Measure, Value> values) {
    labels = labels == null ? runs.next(Labels.of("name", name)).without("name") : labels;
    if (!isIgnored(name)) {
      Scan.Row row = scan.row(name, labels);
      values.forEach((measure, value) -> row.put(measure, value.text, value.unit));
    }
  }
}
