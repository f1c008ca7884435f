package dev.ranksum.profile.format.application;

import static dev.ranksum.profile.format.Scan.SECONDS;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Printed;
import dev.ranksum.input.Ranks;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Scan;
import java.io.IOException;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The tree of timers that OpenFOAM writes for each rank, as {@code TIME/uniform/profiling}. */
final class OpenfoamProfiling {
  private static final Pattern PLACE =
      Pattern.compile(
          "(?:.*/)?(?:processor(\\d{1,7})/)([^/]+)/uniform/profiling|(?:.*/)?([^/]+)/uniform/profiling");
  private static final Pattern ENTRY = Pattern.compile("(\\w+) +\"?(.*?)\"?;$");
  private static final int HEADER_LINES = 30;

  private OpenfoamProfiling() {}

  private record Timer(
      String name, String parent, Printed calls, Printed total, Printed children) {}

  static boolean isOne(Source source) throws IOException {
    try (Lines lines = new Lines(source)) {
      for (String line = lines.nextPlain();
          line != null && lines.number() < HEADER_LINES;
          line = lines.nextPlain()) {
        if (line.strip().matches("object\\s+profiling;")) {
          return true;
        }
      }
    }
    return false;
  }

  private static int rankOf(Source source) {
    Matcher place = PLACE.matcher(source.name());
    return place.matches() && place.group(1) != null ? Integer.parseInt(place.group(1)) : 0;
  }

  private static double timeOf(Source source) {
    Matcher place = PLACE.matcher(source.name());
    return place.matches()
        ? Printed.tryParse(requireNonNullElse(place.group(2), place.group(3)))
            .map(time -> time.value(Scan.ONE))
            .orElse(0.0)
        : 0;
  }

  /** Each write holds all the time so far. */
  static List<Source> lastOfEachRank(List<Source> sources, Sink sink) {
    Map<Integer, Source> last = new TreeMap<>();
    for (Source source : sources) {
      last.merge(
          rankOf(source),
          source,
          (one, other) -> {
            if (timeOf(one) == timeOf(other)) {
              throw other.error(
                  "it is of the same rank and time as "
                      + one.name()
                      + ". Name the files of one case.");
            }
            sink.leftOut("the profiles of earlier times");
            return timeOf(one) > timeOf(other) ? one : other;
          });
    }
    if (!sources.isEmpty()) {
      Ranks.requireAll(
          last.keySet().stream().mapToInt(Integer::intValue), sink.expectedRanks(), sources.get(0));
      double latest = sources.stream().mapToDouble(OpenfoamProfiling::timeOf).max().orElseThrow();
      for (Source source : last.values()) {
        if (timeOf(source) < latest) {
          throw source.error("other ranks have a later profile. Did this one end normally?");
        }
      }
    }
    return List.copyOf(last.values());
  }

  static void read(Scan scan) throws IOException {
    Map<String, Timer> timers = new LinkedHashMap<>();
    boolean found = false;
    while (scan.next()) {
      if (scan.line().equals("profiling")) {
        scan.require(
            !found, "Ranksum does not know collated profiles. Write with -fileHandler uncollated.");
        found = true;
        readTimers(scan, timers);
      } else if (scan.line().matches("(sys|cpu|mem)Info")) {
        scan.leaveOut(scan.line());
      }
    }
    for (Timer timer : timers.values()) {
      Scan.Row row = scan.row(timer.name).rank(rankOf(scan.source()));
      double total = timer.total.value(SECONDS);
      double resolution = timer.total.withDigits(6).resolution(SECONDS);
      row.add(Measure.CALLS.perTestbed(), timer.calls.value(Scan.ONE), 0);
      row.add(
          Measure.TIME,
          Math.max(0, timer.total.number().subtract(timer.children.number()).doubleValue()),
          resolution);
      if (!isWithinItself(timer, timers, scan)) {
        row.add(Measure.TIME_INCLUSIVE, total, resolution);
      }
      scan.sink.runTime(total);
    }
  }

  private static void readTimers(Scan scan, Map<String, Timer> timers) throws IOException {
    Map<String, String> entries = new HashMap<>();
    UnaryOperator<String> entry =
        key -> {
          scan.requireWhole(entries.containsKey(key), "the timer has no " + key);
          return entries.getOrDefault(key, "");
        };
    int depth = 0;
    do {
      scan.requireWhole(scan.next(), "the profile has no end");
      if (scan.line().equals("{")) {
        depth++;
      } else if (scan.line().equals("}") && --depth == 1) {
        Timer timer =
            new Timer(
                // The loop's name ends in those of the case and the rank.
                entry.apply("description").replaceFirst("^(time\\.run\\(\\)) .*", "$1"),
                entries.getOrDefault("parentId", ""),
                scan.number(entry.apply("calls")),
                scan.number(entry.apply("totalTime")),
                scan.number(entry.apply("childTime")));
        scan.requireWhole(timers.put(entry.apply("id"), timer) == null, "two timers have one id");
        if (timers.size() > Series.MOST) {
          throw Series.tooMany();
        }
        entries.clear();
      } else {
        scan.match(ENTRY).ifPresent(pair -> entries.put(pair.group(1), pair.group(2)));
      }
    } while (depth > 0);
  }

  /** The time of a timer that lies within one of its own name is counted there. */
  private static boolean isWithinItself(Timer timer, Map<String, Timer> timers, Scan scan) {
    int depth = 0;
    for (Timer above = timers.get(timer.parent); above != null; above = timers.get(above.parent)) {
      scan.requireWhole(++depth < 1_000, "the timers are their own parents");
      if (above.name.equals(timer.name)) {
        return true;
      }
    }
    return false;
  }
}
