package dev.ranksum.profile.format.simgrid;

import static dev.ranksum.profile.format.Scan.SECONDS;

import dev.ranksum.input.Fields;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Setup;
import dev.ranksum.profile.format.TextFormat;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** The verbose log of SimGrid's replay: each rank's simulated time by action. */
public final class ReplayLogFormat extends TextFormat {
  private static final String ACTION = "[smpi_replay/VERBOSE] ";
  private static final Pattern END =
      Pattern.compile(".*\\[smpi_replay/INFO] Simulation time (\\d+\\.\\d{6})$");
  private static final Measure TIME = Measure.simulated("time");

  /** In microseconds, as the log has them, so that sums are exact. */
  private static final class Totals {
    long calls;
    long time;
    String last = "";
  }

  /** One line of the log: whose totals it adds to, and its duration. */
  private record Entry(Totals totals, long time, String printed) {
    void count() {
      totals.calls++;
      totals.time += time;
      totals.last = printed;
    }
  }

  /** A simulation repeats its durations as a program repeats its steps. */
  private static final int MOST_REMEMBERED = 4096;

  public ReplayLogFormat() {
    super("smpi-log", "[smpi_replay/", "\\[smpi_replay/(VERBOSE|INFO)]");
  }

  @Override
  public boolean hasTimings() {
    return false;
  }

  @Override
  public boolean isComplete() {
    return true;
  }

  @Override
  public boolean isMpi(String region) {
    return !region.equals("compute") && !region.equals("sleep");
  }

  @Override
  protected void read(Scan scan) throws IOException {
    Map<Integer, Map<String, Totals>> byRank = new TreeMap<>();
    Map<String, Entry> known = new HashMap<>();
    boolean ended = false;
    while (scan.next()) {
      int action = scan.line().indexOf(ACTION);
      if (action >= 0) {
        scan.require(!ended, "a second replay starts here. Give each a file of its own.");
        if (known.size() > MOST_REMEMBERED) {
          known.clear();
        }
        known
            .computeIfAbsent(
                scan.line().substring(action + ACTION.length()),
                text -> entry(scan, Fields.of(text), byRank))
            .count();
        continue;
      }
      scan.require(
          !scan.line().contains("Stalling SMPI instance"), "the replay ended in a deadlock.");
      Optional<MatchResult> end = scan.match(END);
      if (end.isPresent()) {
        scan.require(!ended, "a second replay ends here. Give each a file of its own.");
        ended = true;
        // A simulation repeats exactly, so another file is another experiment.
        scan.row(MetricKey.TOTAL_TIME.region())
            .under(Setup.NONE.and(scan.source().name()))
            .put(TIME, end.get().group(1), SECONDS);
        scan.sink.runTime(scan.number(end.get().group(1)).value(SECONDS));
      }
    }
    scan.requireWhole(ended || byRank.isEmpty(), "the line \"Simulation time\" is missing");
    if (byRank.isEmpty()) {
      scan.sink.incomplete();
    }
    byRank.forEach(
        (rank, actions) ->
            actions.forEach(
                (name, totals) -> {
                  scan.sink
                      .channel(name, Labels.NONE, TIME)
                      .add(Rank.of(rank), totals.time / 1e6, 1e-6);
                  scan.sink
                      .channel(name, Labels.NONE, Measure.CALLS)
                      .add(Rank.of(rank), (double) totals.calls, 0);
                  scan.row(name).rank(rank).detail("last_duration", totals.last, SECONDS);
                }));
  }

  /** The trace's line follows the mark, and its simulated duration comes last. */
  private static Entry entry(
      Scan scan, List<String> fields, Map<Integer, Map<String, Totals>> byRank) {
    String duration = fields.isEmpty() ? "" : fields.get(fields.size() - 1);
    int point = duration.length() - 7;
    String digits =
        point > 0 && point < 12 && duration.charAt(point) == '.'
            ? duration.substring(0, point) + duration.substring(point + 1)
            : "";
    scan.requireKnown(
        fields.size() >= 3 && Fields.isDigits(digits),
        "the line does not end in the action's duration");
    Totals totals =
        byRank
            .computeIfAbsent(scan.rank(fields.get(0)), unused -> new TreeMap<>())
            .computeIfAbsent(fields.get(1).toLowerCase(Locale.ROOT), unused -> new Totals());
    return new Entry(totals, Long.parseLong(digits), duration);
  }
}
