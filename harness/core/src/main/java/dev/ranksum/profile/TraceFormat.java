package dev.ranksum.profile;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.Labels;
import dev.ranksum.model.Measure;
import dev.ranksum.model.Settings;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** SimGrid's time-independent traces: each rank's calls, flops and bytes by action. */
final class TraceFormat implements Format {
  private static final Measure FLOPS = Measure.count("flops", "flop");

  private static final class Totals {
    long calls;
    @Nullable Double bytes;
    @Nullable Double flops;
  }

  @Override
  public String name() {
    return "ti";
  }

  @Override
  public List<String> keys() {
    return List.of("ranks");
  }

  @Override
  public boolean isComplete() {
    return true;
  }

  @Override
  public boolean isMarkedBy(String line) {
    return Trace.isAction(line);
  }

  @Override
  public Reader configure(Settings settings) {
    int ranks = settings.integer("ranks", 1, Rank.MOST).orElse(0);
    return (sources, sink) ->
        send(Trace.open(sources, Math.max(ranks, sink.expectedRanks())), sink);
  }

  static void send(Trace trace, Sink sink) throws IOException {
    trace.notes().forEach(sink::note);
    Map<String, SortedMap<Integer, Totals>> byAction = new TreeMap<>();
    BitSet doubles = new BitSet();
    BitSet present = new BitSet();
    BitSet peers = new BitSet();
    trace.forEach(
        action -> {
          TraceAction.Verb verb = action.verb();
          present.set(action.rank());
          if (verb == null && !byAction.containsKey(action.name())) {
            sink.note(
                action
                    .error(
                        "the action "
                            + Words.quoted(action.name())
                            + " is unknown. Its calls are counted, and not its bytes.")
                    .getMessage());
          } else if (verb == TraceAction.Verb.INIT) {
            doubles.set(action.rank(), !action.arguments().isEmpty());
          } else if (verb != null && verb.isPointToPoint() && action.integer(0, -1) >= 0) {
            peers.set(Math.min(Rank.MOST, action.integer(0, 0)));
          }
          if (byAction.size() > Series.MOST) {
            throw Series.tooMany();
          }
          Totals totals =
              byAction
                  .computeIfAbsent(action.name(), unused -> new TreeMap<>())
                  .computeIfAbsent(action.rank(), unused -> new Totals());
          totals.calls++;
          TraceSizes.bytes(action, trace.ranks(), doubles.get(action.rank()))
              .ifPresent(bytes -> totals.bytes = requireNonNullElse(totals.bytes, 0.0) + bytes);
          TraceSizes.flops(action, trace.ranks())
              .ifPresent(flops -> totals.flops = requireNonNullElse(totals.flops, 0.0) + flops);
        });
    if (present.cardinality() > 1) {
      Ranks.requireAll(present.stream(), peers.length(), trace.files().get(0));
    }
    byAction.forEach(
        (name, ranks) -> {
          send(name, Measure.CALLS, ranks, totals -> (double) totals.calls, sink);
          send(name, Measure.BYTES, ranks, totals -> totals.bytes, sink);
          send(name, FLOPS, ranks, totals -> totals.flops, sink);
        });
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
            channel.unknown(rank);
            sink.note("the bytes of " + action + " are unknown, since it has a derived datatype.");
          } else {
            channel.add(rank, Rank.NONE, value, 0);
          }
        });
  }
}
