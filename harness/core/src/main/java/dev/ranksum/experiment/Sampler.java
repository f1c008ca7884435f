package dev.ranksum.experiment;

import dev.ranksum.experiment.share.Seat;
import dev.ranksum.experiment.side.Occupation;
import dev.ranksum.experiment.side.Repeater;
import dev.ranksum.input.Source;
import dev.ranksum.launch.Machine;
import dev.ranksum.profile.reduce.Sample;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import java.util.Optional;

/** An experiment while it holds a machine. Closing gives the machine back. */
public final class Sampler implements Closeable {
  private final Lab lab;
  private final Occupation occupation;
  private final Optional<String> partnerId;
  private final Seat seat;

  Sampler(Lab lab, Occupation occupation, Optional<String> partnerId, Seat seat) {
    this.seat = seat;
    this.lab = lab;
    this.occupation = occupation;
    this.partnerId = partnerId;
  }

  /** The case's tools, on the processors that it is launched on. */
  public Machine machine() {
    return occupation.own().machine();
  }

  /**
   * Starts a series of launches, in turns with the base if there is one. If the base then fails
   * with {@link OtherSideFailed}, the case can still be launched {@link #alone}.
   */
  public Repetitions inTurns() {
    return repetitions(occupation.other());
  }

  public Repetitions alone() {
    return repetitions(Optional.empty());
  }

  private Repetitions repetitions(Optional<Repeater> base) {
    return new Repetitions(
        occupation,
        seat,
        lab,
        new SideSamples(occupation.own().seatedOn(seat)),
        base.map(side -> new SideSamples(side.seatedOn(seat))),
        partnerId.orElse(""));
  }

  /** Launches the case once. A collector that cannot read the launch gives nothing. */
  public List<Optional<Sample>> readByEachCollector() throws IOException {
    return occupation.own().readByEachCollector();
  }

  /** The files of a simulated program's time-independent trace. */
  public List<Source> recordTrace() throws IOException {
    return occupation.own().recordTrace();
  }

  @Override
  public void close() throws IOException {
    seat.take(1);
    occupation.close();
  }
}
