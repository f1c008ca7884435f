package dev.ranksum.profile.format.trace;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.trace.TraceAction;
import dev.ranksum.trace.TraceSizes;
import java.util.BitSet;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Adds up a trace's calls, bytes and flops, by action and rank. */
public final class TraceTotals {
  private static final Measure FLOPS = Measure.count("flops", "flop");

  private final Map<String, SortedMap<Integer, Totals>> byAction = new TreeMap<>();
  private final BitSet doubles = new BitSet();

  private static final class Totals {
    long calls;
    @Nullable Double bytes;
    @Nullable Double flops;
  }

  /** Adds an action of a communicator with so many ranks. */
  public void add(TraceAction action, int ranks) {
    if (action.verb() == TraceAction.Verb.INIT) {
      doubles.set(action.rank(), !action.arguments().isEmpty());
    }
    if (byAction.size() > Series.MOST) {
      throw Series.tooMany();
    }
    Totals totals =
        byAction
            .computeIfAbsent(action.name(), unused -> new TreeMap<>())
            .computeIfAbsent(action.rank(), unused -> new Totals());
    totals.calls++;
    TraceSizes.bytes(action, ranks, doubles.get(action.rank()))
        .ifPresent(bytes -> totals.bytes = requireNonNullElse(totals.bytes, 0.0) + bytes);
    TraceSizes.flops(action, ranks)
        .ifPresent(flops -> totals.flops = requireNonNullElse(totals.flops, 0.0) + flops);
  }

  public boolean has(String action) {
    return byAction.containsKey(action);
  }

  public void sendTo(Sink sink) {
    byAction.forEach(
        (name, ranks) -> {
          send(name, Measure.CALLS, ranks, totals -> (double) totals.calls, sink);
          send(name, Measure.BYTES, ranks, totals -> totals.bytes, sink);
          send(name, FLOPS, ranks, totals -> totals.flops, sink);
        });
  }

  public void sendBytesTo(Sink sink) {
    byAction.forEach(
        (name, ranks) -> send(name, Measure.BYTES, ranks, totals -> totals.bytes, sink));
  }

  private static void send(
      String action,
      Measure measure,
      SortedMap<Integer, Totals> ranks,
      Function<Totals, @Nullable Double> part,
      Sink sink) {
    if (part.apply(requireNonNull(ranks.get(ranks.firstKey()))) == null) {
      return;
    }
    Sink.Channel channel = sink.channel(action, Labels.NONE, measure);
    ranks.forEach(
        (rank, totals) -> {
          double value = requireNonNull(part.apply(totals));
          if (Double.isNaN(value)) {
            channel.unknown(Rank.of(rank));
            sink.note("the bytes of " + action + " are unknown, since it has a derived datatype.");
          } else {
            channel.add(Rank.of(rank), value, 0);
          }
        });
  }
}
