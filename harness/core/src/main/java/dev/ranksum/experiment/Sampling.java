package dev.ranksum.experiment;

import dev.ranksum.experiment.share.Seat;
import dev.ranksum.experiment.side.Occupation;
import dev.ranksum.experiment.side.Repeater;
import dev.ranksum.input.Source;
import dev.ranksum.launch.Machine;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Judge;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/** An experiment while it holds a machine. Closing gives the machine back. */
public final class Sampling implements Closeable {
  private final Lab lab;
  private final Occupation occupation;
  private final Optional<String> partnerId;
  private final Seat seat;

  Sampling(Lab lab, Occupation occupation, Optional<String> partnerId, Seat seat) {
    this.seat = seat;
    this.lab = lab;
    this.occupation = occupation;
    this.partnerId = partnerId;
  }

  /** The case's tools, on the processors that it is launched on. */
  public Machine machine() {
    return occupation.own().machine();
  }

  /** Repeats the case until its verdict against a baseline is clear. */
  public Measurement alone(Baseline baseline, Criteria criteria) throws IOException {
    Taken own = taken(occupation.own());
    return new Repetitions(
            occupation,
            seat,
            own,
            Optional.empty(),
            lab,
            look -> Judge.judge(own.measured(), baseline, look))
        .run(criteria, true);
  }

  /**
   * Repeats the case in pairs with its partner, if it has one.
   *
   * @param approvedThere the lines of the partner's own baseline
   * @throws OtherSideFailed if the partner fails; the case can still be launched {@link #alone}
   */
  public Measurement inTurns(
      Baseline baseline, Map<MetricKey, BaselineMetric> approvedThere, Criteria criteria)
      throws IOException {
    if (partnerId.isEmpty()) {
      return alone(baseline, criteria);
    }
    return inTurns(baseline, approvedThere, criteria, true);
  }

  /** As {@link #inTurns}, for a question of timings alone, which needs no work to be counted. */
  public Measurement timeInTurns(Baseline baseline, Criteria criteria) throws IOException {
    return inTurns(baseline, Map.of(), criteria, false);
  }

  private Measurement inTurns(
      Baseline baseline,
      Map<MetricKey, BaselineMetric> approvedThere,
      Criteria criteria,
      boolean untimedToo)
      throws IOException {
    Taken own = taken(occupation.own());
    Taken other = taken(occupation.other().orElseThrow());
    Function<Criteria, List<MetricResult>> judge =
        look ->
            Judge.judge(
                own.measured(),
                baseline.beside(
                    new Baseline.OtherSide(
                        partnerId.orElseThrow(),
                        Judge.asBaseline(other.measured(), look),
                        approvedThere)),
                look);
    return new Repetitions(occupation, seat, own, Optional.of(other), lab, judge)
        .run(criteria, untimedToo);
  }

  /** Launches the case once. A collector that cannot read the launch gives nothing. */
  public List<Optional<Sample>> readByEachCollector() throws IOException {
    return occupation.own().readByEachCollector();
  }

  /** The files of a simulated program's time-independent trace. */
  public List<Source> recordTrace() throws IOException {
    return occupation.own().recordTrace();
  }

  private Taken taken(Repeater side) {
    return new Taken(side.seatedOn(seat), lab.scalingOf(side.wanted()));
  }

  @Override
  public void close() throws IOException {
    seat.take(1);
    occupation.close();
  }
}
