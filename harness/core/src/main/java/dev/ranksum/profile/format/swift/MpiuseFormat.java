package dev.ranksum.profile.format.swift;

import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.MpiCalls;
import dev.ranksum.profile.format.Table;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import dev.ranksum.trace.MpiuseLog;
import java.io.IOException;
import java.io.Reader;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.Set;

/** SWIFT's logs of MPI requests, one for each rank and step. */
public final class MpiuseFormat implements Format {
  private static final List<String> LABELS = List.of("subtype", "peer", "step");
  private static final String ALL = "requests";

  private static final Measure UNMATCHED = Measure.count("unmatched", "count");

  /** Requests that share their labels; a label that is not wanted is empty or -1. */
  private record Group(int rank, boolean send, String subtype, int peer, int step) {
    Labels labels() {
      Labels labels = subtype.isEmpty() ? Labels.NONE : Labels.of("subtype", subtype);
      labels = peer < 0 ? labels : labels.with("peer", peer);
      return step < 0 ? labels : labels.with("step", step);
    }
  }

  private static final class Totals {
    long posted;

    long bytes;
    long ticks;
    long longest;
  }

  @Override
  public String name() {
    return "mpiuse";
  }

  @Override
  public List<String> keys() {
    return List.of("group_by", "tick_rate", "partial");
  }

  @Override
  public boolean isComplete() {
    return true;
  }

  @Override
  public boolean isMarkedBy(String line) {
    return MpiuseLog.isHeader(line);
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(new Glob("mpiuse_report-rank*.dat"));
  }

  @Override
  public Reader configure(Settings settings) {
    List<String> groupBy =
        settings.keys().contains("group_by") ? settings.texts("group_by") : List.of("subtype");
    for (String label : groupBy) {
      if (!LABELS.contains(label)) {
        throw settings.error(
            "group_by",
            Words.quoted(label) + " is not a label of mpiuse. " + Suggestion.among(label, LABELS));
      }
    }
    OptionalDouble tickRate = settings.frequency("tick_rate");
    boolean partial = settings.flag("partial").orElse(false);
    return (sources, sink) ->
        new Tally(
                sink.wantsDetail() && !settings.keys().contains("group_by") ? LABELS : groupBy,
                tickRate,
                sink)
            .read(sources, partial);
  }

  private static final class Tally {
    private final boolean bySubtype;
    private final boolean byPeer;
    private final boolean byStep;
    private final OptionalDouble tickRate;
    private final Sink sink;
    private final Map<Group, Totals> groups = new LinkedHashMap<>();
    private final Set<List<Integer>> logs = new HashSet<>();
    private final MpiusePairing pairing = new MpiusePairing();
    private final Table table = new Table();
    private int rank = -1;
    private int step;
    private long peak;
    private long open;

    Tally(List<String> labels, OptionalDouble tickRate, Sink sink) {
      bySubtype = labels.contains("subtype");
      byPeer = labels.contains("peer");
      byStep = labels.contains("step");
      this.tickRate = tickRate;
      this.sink = sink;
    }

    void read(List<Source> sources, boolean partial) throws IOException {
      for (Source source : sources) {
        MpiuseLog.read(source, event -> add(event, source));
        closeLog();
      }
      if (!partial) {
        pairing.requireAllLogs(sources.get(0), sink.expectedRanks() > 1);
      }
      pairing.findUnmatched(
          sources,
          (owner, requests, description) -> {
            put(ALL, Labels.NONE, UNMATCHED, owner, requests, Table.Repeats.SUM);
            sink.note(description);
          });
      table.sendTo(sink);
    }

    private void add(MpiuseLog.Event event, Source source) {
      if (event.rank() != rank || event.step() != step) {
        closeLog();
        rank = event.rank();
        step = event.step();
        if (!logs.add(List.of(rank, step))) {
          throw source.error(
              "rank " + rank + " has two logs of step " + step + ". Give each once.");
        }
      }
      pairing.add(event);
      peak = Math.max(peak, event.inFlight());
      open += event.posted() ? 1 : -1;
      Totals totals =
          groups.computeIfAbsent(
              new Group(
                  rank,
                  event.send(),
                  bySubtype ? event.subtype() : "",
                  byPeer ? event.peer() : -1,
                  byStep ? step : -1),
              unused -> new Totals());
      if (event.posted()) {
        totals.posted++;
        totals.bytes += event.bytes();
      } else {

        totals.ticks += event.openTicks();
        totals.longest = Math.max(totals.longest, event.openTicks());
      }
    }

    private void closeLog() {
      if (rank < 0) {
        return;
      }
      String unit = tickRate.isPresent() ? Unit.SECONDS : "ticks";
      groups.forEach(
          (group, totals) -> {
            String region = group.send() ? "send" : "recv";
            put(region, group.labels(), Measure.CALLS, rank, totals.posted, Table.Repeats.SUM);
            put(region, group.labels(), Measure.BYTES, rank, totals.bytes, Table.Repeats.SUM);
            put(
                region,
                group.labels(),
                Measure.cost("open_time", unit),
                rank,
                totals.ticks,
                Table.Repeats.SUM);
            put(
                region,
                group.labels(),
                Measure.cost("longest_open", unit).gated(Gate.WHEN_NAMED),
                rank,
                totals.longest,
                Table.Repeats.MAX);
          });
      put(ALL, Labels.NONE, MpiCalls.PEAK_BYTES, rank, peak, Table.Repeats.MAX);
      put(ALL, Labels.NONE, MpiCalls.NEVER_COMPLETED, rank, open, Table.Repeats.SUM);
      put(ALL, Labels.NONE, UNMATCHED, rank, 0, Table.Repeats.SUM);
      if (open != 0) {
        sink.note(
            "step "
                + step
                + ": rank "
                + rank
                + " has "
                + Words.count(open, "request")
                + " that never completed");
      }
      groups.clear();
      rank = -1;
      peak = 0;
      open = 0;
    }

    /**
     * A listing's rows for each step and peer are too many for the table, and go straight to the
     * sink.
     */
    private void put(
        String region,
        Labels labels,
        Measure measure,
        int owner,
        long amount,
        Table.Repeats repeats) {
      double value = measure.isInSeconds() ? amount / tickRate.orElseThrow() : (double) amount;
      if (sink.wantsDetail() && labels.values().containsKey("step")) {
        sink.channel(region, labels, measure).add(Rank.of(owner), value, 0);
      } else {
        table.add(
            new Series(region, labels, measure),
            Rank.of(owner),
            OptionalInt.empty(),
            value,
            0,
            repeats);
      }
    }
  }
}
