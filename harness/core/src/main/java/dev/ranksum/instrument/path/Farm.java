package dev.ranksum.instrument.path;

import dev.ranksum.instrument.events.Message;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;

/**
 * A master takes a message from any worker, and answers that worker. In the run, timing has chosen
 * who gets the next task. In the model it goes to the worker that asked first: that one and the
 * chosen one change places.
 */
final class Farm {
  private static final int FURTHEST_LOOK = 1 << 14;

  private Farm() {}

  /**
   * Comes before a send that ends a run of choices. All other ranks have got as far as they can.
   */
  static void beforeASend(RankClock master, Message send) {
    Message chosen = master.choices.firstReceive();
    Flight own = chosen == null ? null : Flight.of(chosen.partner());
    if (chosen == null || own == null) {
      return;
    }
    List<Flight> rivals = rivalsOf(chosen, master);
    if (master.choices.onlyOne() == null || send.peer() != chosen.matchedRank()) {
      if (!rivals.isEmpty()) {
        master.account.unsteady.add(chosen.site().function());
      }
      return;
    }
    rivals.add(0, own);
    if (rivals.stream().noneMatch(one -> worksFor(master, one))) {
      // Nothing shows that they are alike. So none is answered before all have asked.
      rivals.forEach(master.choices::include);
      return;
    }
    for (Flight one : rivals) {
      one.sent().rank().isAWorker |= rivals.size() > 1 && worksFor(master, one);
    }
    Flight first =
        rivals.stream().min(Comparator.comparingLong(one -> one.sent().time())).orElse(own);
    if (worksFor(master, own) || worksFor(master, first)) {
      exchange(own.sent(), first.sent());
    }
  }

  private static boolean worksFor(RankClock master, Flight flight) {
    return flight.sent().rank().lane.master == master.number;
  }

  /** From each other rank, the first message that the call could have taken instead. */
  private static List<Flight> rivalsOf(Message chosen, RankClock master) {
    List<Flight> rivals = new ArrayList<>();
    BitSet seen = new BitSet();
    seen.set(chosen.matchedRank());
    int looked = 0;
    for (Message send : master.inbox) {
      if (looked++ == FURTHEST_LOOK) {
        break;
      }
      Flight flight = Flight.of(send);
      if (flight != null && !seen.get(send.rank()) && master.choices.couldTake(chosen, send)) {
        seen.set(send.rank());
        rivals.add(flight);
      }
    }
    return rivals;
  }

  private static void exchange(Stamp one, Stamp other) {
    long by = other.time() - one.time();
    long idealBy = other.ideal() - one.ideal();
    one.rank().move(by, idealBy);
    other.rank().move(-by, -idealBy);
    Lane lane = one.rank().lane;
    one.rank().lane = other.rank().lane;
    other.rank().lane = lane;
  }
}
