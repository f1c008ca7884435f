package dev.ranksum.instrument.events;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Runs the logs of a job again, on an MPI that buffers no standard send unless the listener says
 * so, and in which each collective waits for all members. It reads each log once, and keeps only
 * what is under way.
 */
public final class Replay {
  final Listener listener;
  private final List<ReplayedRank> ranks = new ArrayList<>();
  private final Deque<ReplayedRank> ready = new ArrayDeque<>();

  /** By key, until each member's log has named them. */
  private final Map<Long, Communicator> newCommunicators = new HashMap<>();

  private final Set<Collective> openCollectives = new LinkedHashSet<>();

  private final Deque<Wait> held = new ArrayDeque<>();

  private Replay(Listener listener) {
    this.listener = listener;
  }

  /**
   * Replays one of {@link Log#byJob}'s jobs.
   *
   * @throws dev.ranksum.model.CaseFailure if a log is damaged
   */
  public static void run(List<Log> job, Listener listener) throws IOException {
    Replay replay = new Replay(listener);
    for (int number = 0; number < Math.max(1, job.get(0).ranks()); number++) {
      replay.ranks.add(new ReplayedRank(replay, number));
    }
    try {
      for (Log log : job) {
        ReplayedRank rank = replay.rank(log.rank());
        rank.decoder = new Decoder(replay, rank, log);
        rank.wake();
      }
      replay.toTheEnd();
    } finally {
      for (ReplayedRank rank : replay.ranks) {
        if (rank.decoder != null) {
          rank.decoder.close();
        }
      }
    }
  }

  private void toTheEnd() throws IOException {
    do {
      while (!ready.isEmpty()) {
        ReplayedRank rank = ready.removeFirst();
        rank.isReady = false;
        rank.advance();
      }
    } while (releaseOne() || extendLeads() || Standstill.resolve(ranks, listener));
    for (ReplayedRank rank : ranks) {
      if (rank.decoder != null) {
        listener.ended(
            rank.number,
            rank.ending(),
            rank.decoder.lastSite,
            rank.decoder.neverCompleted(),
            rank.mailbox.unreceived());
      }
    }
    openCollectives.forEach(listener::gathered);
  }

  void offerToHold(Wait call) {
    if (listener.holds(call)) {
      call.missing++;
      held.addLast(call);
    }
  }

  private boolean releaseOne() {
    Wait call = held.pollFirst();
    if (call != null && --call.missing == 0) {
      call.owner.wake();
    }
    return call != null;
  }

  private boolean extendLeads() {
    ranks.forEach(ReplayedRank::extendLead);
    return !ready.isEmpty();
  }

  ReplayedRank rank(int number) {
    return ranks.get(number);
  }

  void wake(ReplayedRank rank) {
    if (!rank.isReady) {
      rank.isReady = true;
      ready.addLast(rank);
    }
  }

  /** The communicator as the first of its members has told it. */
  Communicator introduce(long key, Communicator told) {
    Communicator known = newCommunicators.computeIfAbsent(key, unused -> told);
    if (++known.introduced == known.size()) {
      newCommunicators.remove(key);
    }
    return known;
  }

  Collective collective(Communicator on, Communicator.Turn turn) {
    Collective collective = on.open.computeIfAbsent(turn, unused -> new Collective(on, turn));
    openCollectives.add(collective);
    return collective;
  }

  void post(Operation operation) {
    operation.isPosted = true;
    listener.posted(operation);
    if (operation instanceof Message message) {
      (message.isSend() ? rank(message.peer()) : message.owner).mailbox.post(message);
    } else if (operation instanceof Collective.Part part) {
      enter(part);
    } else {
      operation.complete();
    }
  }

  private void enter(Collective.Part part) {
    Collective whole = part.whole();
    whole.enter(part);
    part.owner.unsettle();
    if (whole.hasAll()) {
      whole.communicator().open.remove(whole.turn);
      openCollectives.remove(whole);
      listener.gathered(whole);
      for (Collective.Part each : whole.parts()) {
        each.owner.settle();
        each.complete();
      }
    }
  }
}
