package dev.ranksum.profile.simulated;

import dev.ranksum.field.store.Archive;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.simgrid.PajeTrace;
import dev.ranksum.profile.format.simgrid.ReplayLogFormat;
import dev.ranksum.profile.format.trace.TraceTotals;
import dev.ranksum.profile.reduce.Reducer;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.trace.TraceAction;
import dev.ranksum.trace.TraceLines;
import java.io.IOException;
import java.util.List;

/** The metrics of a case that ran under SimGrid, which come from more than one of its files. */
public final class SimulatedProfile {
  final Reducer sink = new Reducer("simgrid", true, region -> false, 0, Archive.IN_PLACE);
  private final Measure total;

  /**
   * A faster program often waits longer somewhere, so only the total is gated unless a tolerance
   * names a part.
   */
  private final Measure part;

  SimulatedProfile(String basis, boolean exact) {
    total =
        (exact ? Measure.simulated("time") : Measure.cost("time", Unit.SECONDS)).holdingFor(basis);
    part = total.gated(Gate.WHEN_NAMED);
  }

  /**
   * A simulated program's profile. SimGrid writes one kind of trace in a launch: the Paje trace has
   * the calls and the times, and the time-independent one the sizes.
   *
   * @param exact whether the times repeat
   */
  public static Sample ofProgram(
      Source paje, List<Source> sizes, int ranks, String basis, boolean exact) throws IOException {
    SimulatedProfile profile = new SimulatedProfile(basis, exact);
    PajeTrace.read(paje, ranks).sendTo(profile.sink, profile.total, profile.part);
    TraceTotals totals = new TraceTotals();
    for (Source file : sizes) {
      TraceLines.scan(
          file,
          action -> {
            TraceAction.Verb verb = action.verb();
            if (verb != null && !(verb.isPointToPoint() && action.integer(0, 0) < 0)) {
              totals.add(action, verb.ranksOf(action.arguments().size(), ranks));
            }
          });
    }
    totals.sendBytesTo(profile.sink);
    return profile.finish();
  }

  void addReplayLog(Source log) throws IOException {
    new ReplayLogFormat()
        .read(
            List.of(log),
            new Sink() {
              @Override
              public Channel channel(String region, Labels labels, Measure measure) {
                return measure.role().isTime()
                    ? sink.channel(
                        region, labels, region.equals(MetricKey.TOTAL_TIME.region()) ? total : part)
                    : (rank, thread, value, resolution) -> {};
              }
            },
            false);
  }

  Sample finish() {
    return sink.finish();
  }
}
