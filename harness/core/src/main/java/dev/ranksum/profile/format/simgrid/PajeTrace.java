package dev.ranksum.profile.format.simgrid;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Ranks;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.NoSuchElementException;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** SimGrid's Paje trace of a program: each rank is a container, and each MPI call a state of it. */
public final class PajeTrace {
  private static final Pattern RANK = Pattern.compile("\"rank-(\\d{1,7})\"");

  private final Map<String, String> events = new HashMap<>();
  private final Map<String, String> actions = new HashMap<>();
  private final Map<String, Integer> ranks = new HashMap<>();
  private final Map<Integer, Deque<Open>> open = new HashMap<>();

  /** For each action and rank, the calls and their nanoseconds. */
  private final Map<String, SortedMap<Integer, long[]>> totals = new TreeMap<>();

  private long end;

  private record Open(String action, long since) {}

  private PajeTrace() {}

  public static PajeTrace read(Source source, int expectedRanks) throws IOException {
    PajeTrace trace = new PajeTrace();
    try (Lines lines = new Lines(source)) {
      for (String line = lines.nextPlain(); line != null; line = lines.nextPlain()) {
        try {
          trace.add(Fields.of(line));
        } catch (IndexOutOfBoundsException | NumberFormatException | NoSuchElementException e) {
          throw lines.error(
              "this is no event of SimGrid's. The trace is cut short: is the disk full?");
        }
      }
    }
    Ranks.requireAll(
        trace.ranks.values().stream().mapToInt(Integer::intValue), expectedRanks, source);
    return trace;
  }

  public void sendTo(Sink sink, Measure total, Measure part) {
    sink.channel(MetricKey.TOTAL_TIME.region(), Labels.NONE, total)
        .add(Rank.none(), end / 1e9, 1e-9);
    totals.forEach(
        (action, byRank) -> {
          Sink.Channel calls = sink.channel(action, Labels.NONE, Measure.CALLS);
          Sink.Channel time = sink.channel(action, Labels.NONE, part);
          byRank.forEach(
              (rank, sums) -> {
                calls.add(Rank.of(rank), (double) sums[0], 0);
                time.add(Rank.of(rank), sums[1] / 1e9, 1e-9);
              });
        });
  }

  private void add(List<String> fields) {
    if (fields.size() > 2 && fields.get(0).equals("%EventDef")) {
      events.put(fields.get(2), fields.get(1));
      return;
    }
    switch (fields.isEmpty() ? "" : events.getOrDefault(fields.get(0), "")) {
      case "PajeDefineEntityValue" ->
          actions.put(
              fields.get(1),
              fields.get(3).replaceAll("^P?MPI_|[_\"]", "").toLowerCase(Locale.ROOT));
      case "PajeCreateContainer" -> {
        Matcher rank = RANK.matcher(fields.get(5));
        if (rank.matches()) {
          ranks.put(fields.get(2), Integer.valueOf(rank.group(1)));
        }
      }
      case "PajePushState" ->
          stack(fields)
              .ifPresent(
                  calls ->
                      calls.push(
                          new Open(
                              actions.getOrDefault(fields.get(4), fields.get(4)), clock(fields))));
      case "PajePopState" ->
          stack(fields)
              .ifPresent(
                  calls -> {
                    Open call = calls.pop();
                    long[] sums =
                        totals
                            .computeIfAbsent(call.action(), unused -> new TreeMap<>())
                            .computeIfAbsent(ranks.get(fields.get(3)), unused -> new long[2]);
                    sums[0]++;
                    sums[1] += clock(fields) - call.since();
                  });
      default -> {}
    }
  }

  private Optional<Deque<Open>> stack(List<String> fields) {
    return Optional.ofNullable(ranks.get(fields.get(3)))
        .map(rank -> open.computeIfAbsent(rank, unused -> new ArrayDeque<>()));
  }

  private long clock(List<String> fields) {
    long now = Math.round(Double.parseDouble(fields.get(1)) * 1e9);
    end = Math.max(end, now);
    return now;
  }
}
