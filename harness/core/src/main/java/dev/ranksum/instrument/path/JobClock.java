package dev.ranksum.instrument.path;

import dev.ranksum.instrument.events.Collective;
import dev.ranksum.instrument.events.Collective.Part;
import dev.ranksum.instrument.events.Listener;
import dev.ranksum.instrument.events.Message;
import dev.ranksum.instrument.events.Moment;
import dev.ranksum.instrument.events.Operation;
import dev.ranksum.instrument.events.Site;
import dev.ranksum.instrument.events.Wait;
import dev.ranksum.model.path.PathShare.Use;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Gives the events of a replay their times. */
final class JobClock implements Listener {
  private static final int MOST_IN_PASSING = 1 << 14;

  private record Plan(int rank, Site site, long sequence) {}

  private final List<RankClock> ranks;
  private final Map<String, Gathering.Shape> shapes = new HashMap<>();

  /** The arguments of the persistent collectives. */
  private final Map<Plan, Part.Arguments> plans = new HashMap<>();

  JobClock(List<RankClock> ranks) {
    this.ranks = ranks;
  }

  @Override
  public boolean buffers(Message send) {
    return !Flight.needsItsReceive(send);
  }

  @Override
  public boolean holds(Wait call) {
    return Choices.areMadeBy(call);
  }

  private RankClock rankAt(int number, Moment moment) {
    RankClock rank = ranks.get(number);
    if (rank.course != null) {
      rank.course.advanceTo(moment);
    }
    return rank;
  }

  @Override
  public void posted(Operation operation) {
    RankClock rank = rankAt(operation.rank(), operation.moment());
    if (operation instanceof Part part) {
      enter(rank, part);
    } else if (operation instanceof Message send && send.isSend()) {
      if (rank.choices.isOpen()) {
        Farm.beforeASend(rank, send);
        rank.choices.settle();
      }
      send.note(rank.send(send.data().bytes()));
      ranks.get(send.peer()).inbox.add(send);
      rank.lane.master = send.peer() == rank.lane.master ? send.peer() : Lane.NOBODY;
    } else if (!rank.choices.isOpen() && !Choices.isFromAnySource(operation)) {
      operation.note(rank.stamp());
    }
  }

  private void enter(RankClock rank, Part part) {
    rank.choices.settle();
    rank.lane.master = Lane.NOBODY;
    String function = part.site().function();
    Part.Arguments arguments = part.arguments();
    if (function.endsWith("_init")) {
      arguments =
          plans.computeIfAbsent(
              new Plan(rank.number, part.site(), part.whole().sequence()),
              unused -> part.arguments());
      // To make it moves no data.
      if (!part.whole().isRestart()) {
        return;
      }
    }
    Gathering gathering =
        new Gathering(
            part, rank.stamp(), shapes.computeIfAbsent(function, Gathering.Shape::of), arguments);
    rank.traffic += gathering.transfer;
    part.note(gathering);
  }

  @Override
  public void gathered(Collective collective) {
    Gathering.settle(collective);
  }

  @Override
  public void resumed(Wait call) {
    RankClock rank = rankAt(call.rank(), call.moment());
    for (Operation one : call.operations()) {
      if (one instanceof Message receive && receive.kind() == Message.Kind.RECEIVE) {
        rank.inbox.remove(receive.partner());
        rank.lane.master = receive.matchedRank();
      }
    }
    if (call.manner() == Wait.Manner.IN_PASSING && rank.inPassing.size() < MOST_IN_PASSING) {
      rank.inPassing.addAll(call.operations());
    } else if (!rank.choices.take(call)) {
      await(rank, call.operations(), call.site());
    }
  }

  private static void await(RankClock rank, List<Operation> operations, Site site) {
    Arrival arrival = new Arrival();
    for (Operation one : operations) {
      await(one, arrival);
    }
    if (!rank.inPassing.isEmpty()) {
      rank.inPassing.forEach(one -> await(one, arrival));
      rank.inPassing.clear();
    }
    rank.await(arrival, site);
  }

  static void await(Operation operation, Arrival arrival) {
    if (operation instanceof Message message) {
      Flight.await(message, arrival);
    } else if (operation instanceof Part part && part.note() instanceof Gathering gathering) {
      gathering.await(part.whole(), arrival);
    }
  }

  @Override
  public void unfollowed(int number, Site site, long bytes) {
    RankClock rank = ranks.get(number);
    rank.account.unfollowed.add(site.function());
    rank.spend(Network.unfollowed(bytes), Use.UNFOLLOWED, site);
  }

  @Override
  public void ended(
      int number, Ending ending, Site site, List<Operation> open, List<Message> unreceived) {
    RankClock rank = ranks.get(number);
    if (rank.course != null) {
      rank.course.finish();
    }
    rank.choices.settle();
    await(rank, List.of(), site);
    rank.last = ending == Ending.FINALIZED ? site : null;
  }
}
