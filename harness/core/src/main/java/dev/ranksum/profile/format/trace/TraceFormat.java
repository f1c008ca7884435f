package dev.ranksum.profile.format.trace;

import dev.ranksum.input.Ranks;
import dev.ranksum.input.Source;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Words;
import dev.ranksum.trace.Trace;
import dev.ranksum.trace.TraceAction;
import java.io.IOException;
import java.io.Reader;
import java.util.BitSet;
import java.util.List;

/** SimGrid's time-independent traces: each rank's calls, flops and bytes by action. */
public final class TraceFormat implements Format {

  @Override
  public String name() {
    return "ti";
  }

  @Override
  public boolean hasTimings() {
    return false;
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
  public boolean isSuggestedBy(Source source) throws IOException {
    return Trace.isIndex(source);
  }

  @Override
  public Reader configure(Settings settings) {
    int ranks = settings.integer("ranks", 1, Rank.MOST).orElse(0);
    return (sources, sink) ->
        send(Trace.open(sources, Math.max(ranks, sink.expectedRanks())), sink);
  }

  private static void send(Trace trace, Sink sink) throws IOException {
    trace.notes().forEach(sink::note);
    TraceTotals totals = new TraceTotals();
    BitSet present = new BitSet();
    BitSet peers = new BitSet();
    trace.forEach(
        action -> {
          TraceAction.Verb verb = action.verb();
          present.set(action.rank());
          if (verb == null && !totals.has(action.name())) {
            sink.note(
                action
                    .error(
                        "the action "
                            + Words.quoted(action.name())
                            + " is unknown. Its calls are counted, and not its bytes.")
                    .getMessage());
          } else if (verb != null && verb.isPointToPoint() && action.integer(0, -1) >= 0) {
            peers.set(Math.min(Rank.MOST, action.integer(0, 0)));
          }
          totals.add(action, trace.ranks());
        });
    if (present.cardinality() > 1) {
      Ranks.requireAll(present.stream(), peers.length(), trace.files().get(0));
    }
    totals.sendTo(sink);
  }
}
