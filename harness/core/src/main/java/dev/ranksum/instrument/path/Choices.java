package dev.ranksum.instrument.path;

import static java.util.Objects.requireNonNull;

import dev.ranksum.instrument.events.Message;
import dev.ranksum.instrument.events.Operation;
import dev.ranksum.instrument.events.Site;
import dev.ranksum.instrument.events.Wait;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A rank's run of waits whose order timing has decided, with the work after each, up to the next
 * thing that it sends or waits for by name.
 *
 * <p>The length must be the same in each order. So the run is played in rounds, each with one turn
 * of each peer: the rank waits for all of a round, and then does all their work. What follows the
 * run cannot be told from the work on its last message. So each peer's last turn is in the last
 * round.
 *
 * <p>A run that drains a list was made in the order of the list, so its pieces of work repeat. Each
 * message is a round of its own there, in the order in which they arrive.
 */
final class Choices {
  private static final int LONGEST = 1 << 15;

  /** With no more work than this before it, a further receive from a peer is of the same turn. */
  private static final long SEQUEL = 50_000;

  /** One operation that was chosen, with its sequels. */
  private static final class Turn {
    final List<Operation> operations = new ArrayList<>(2);
    final int peer;
    final long call;
    final int round;
    long work;

    Turn(int peer, long call, int round) {
      this.peer = peer;
      this.call = call;
      this.round = round;
    }
  }

  private static final class Round {
    final Arrival arrival = new Arrival();
    long work;

    Round add(Turn turn) {
      work += turn.work;
      turn.operations.forEach(one -> JobClock.await(one, arrival));
      return this;
    }
  }

  private final RankClock rank;
  private final List<Turn> turns = new ArrayList<>();
  private final Map<Integer, Turn> latestByPeer = new HashMap<>();
  private final Arrival beside = new Arrival();
  private @Nullable Wait first;

  Choices(RankClock rank) {
    this.rank = rank;
  }

  static boolean areMadeBy(Wait call) {
    if (call.manner() != Wait.Manner.BLOCKS) {
      return call.manner() != Wait.Manner.IN_PASSING && !call.operations().isEmpty();
    }
    for (Operation one : call.operations()) {
      if (isFromAnySource(one)) {
        return true;
      }
    }
    return false;
  }

  static boolean isFromAnySource(Operation operation) {
    return operation instanceof Message message && message.peer() == Message.ANY;
  }

  /** Each direction has its own, and all that is no message has one. */
  private static int peerOf(Operation operation) {
    if (operation instanceof Message message) {
      return message.isSend() ? -2 - message.peer() : message.matchedRank();
    }
    return Lane.NOBODY;
  }

  boolean isOpen() {
    return first != null;
  }

  /** Returns whether the work belongs to a run. */
  boolean take(long work) {
    if (isOpen()) {
      latest().work += work;
    }
    return isOpen();
  }

  private Turn latest() {
    return turns.get(turns.size() - 1);
  }

  /** Returns whether the wait belongs to a run. One that does not ends it. */
  boolean take(Wait call) {
    if (isOpen() && isASequel(call)) {
      latest().operations.addAll(call.operations());
      return true;
    }
    boolean chooses = areMadeBy(call);
    if (!chooses || turns.size() >= LONGEST || (first != null && isAnotherPhase(first, call))) {
      settle();
    }
    if (chooses) {
      first = first == null ? call : first;
      call.operations().forEach(one -> add(one, call.moment().call()));
    }
    return chooses;
  }

  private static boolean isAnotherPhase(Wait one, Wait other) {
    if (one.manner() == Wait.Manner.DRAINS || other.manner() == Wait.Manner.DRAINS) {
      Operation next = other.operations().get(0);
      return !one.site().equals(other.site())
          || next.moment().call() > one.moment().call()
          || !next.isAmongTheSameAs(one.operations().get(0));
    }
    return !one.site().equals(other.site())
        && (one.manner() == Wait.Manner.BLOCKS || other.manner() == Wait.Manner.BLOCKS);
  }

  /** The receive after a probe, or a body after its header. */
  private boolean isASequel(Wait call) {
    Turn turn = latest();
    Operation before = turn.operations.get(turn.operations.size() - 1);
    boolean followsAProbe = before instanceof Message one && one.kind() == Message.Kind.PROBE;
    return turn.peer >= 0
        && (followsAProbe || (turn.work < SEQUEL && !areMadeBy(call)))
        && call.operations().stream().allMatch(one -> peerOf(one) == turn.peer);
  }

  /** Operations that were open at the same time could have come in any order. */
  private void add(Operation operation, long call) {
    Turn before = latestByPeer.get(peerOf(operation));
    int round =
        before == null ? 0 : before.round + (operation.moment().call() > before.call ? 1 : 0);
    Turn turn = new Turn(peerOf(operation), call, round);
    turn.operations.add(operation);
    turns.add(turn);
    latestByPeer.put(turn.peer, turn);
  }

  /** The receive or probe that was chosen, if the run is no more than that. */
  @Nullable Message onlyOne() {
    return turns.size() == 1 && latest().operations.get(0) instanceof Message one && !one.isSend()
        ? one
        : null;
  }

  /** The first receive or probe of the run. */
  @Nullable Message firstReceive() {
    for (Turn turn : turns) {
      if (turn.peer >= 0) {
        return (Message) turn.operations.get(0);
      }
    }
    return null;
  }

  /** Whether the run could have taken this send, in place of the one that it has. */
  boolean couldTake(Message chosen, Message send) {
    if (isFromAnySource(chosen)) {
      return chosen.communicator().equals(send.communicator())
          && (chosen.tag() == Message.ANY || chosen.tag() == send.tag());
    }
    Message receive = send.partner();
    return receive != null
        && receive.isAmongTheSameAs(chosen)
        && receive.moment().call() < turns.get(0).call;
  }

  /** The run also waits for a message that it does not take. */
  void include(Flight flight) {
    beside.needs(flight.sent(), flight.queued() + flight.transfer());
  }

  void settle() {
    if (first == null) {
      return;
    }
    Site site = first.site();
    Collection<Round> rounds = first.manner() == Wait.Manner.DRAINS ? byArrival() : byPeers();
    first = null;
    turns.clear();
    latestByPeer.clear();
    rank.await(beside, site);
    for (Round round : rounds) {
      rank.await(round.arrival, site);
      rank.work(round.work);
    }
  }

  private Collection<Round> byPeers() {
    Map<Integer, Round> rounds = new TreeMap<>();
    for (Turn turn : turns) {
      boolean isLast = requireNonNull(latestByPeer.get(turn.peer)).round == turn.round;
      rounds
          .computeIfAbsent(isLast ? Integer.MAX_VALUE : turn.round, unused -> new Round())
          .add(turn);
    }
    return rounds.values();
  }

  /** The last turn keeps as much work as the least of its kind has. The rest follows the run. */
  private List<Round> byArrival() {
    List<Round> rounds = new ArrayList<>();
    for (Turn turn : turns) {
      rounds.add(new Round().add(turn));
    }
    Turn last = latest();
    long least =
        turns.subList(0, turns.size() - 1).stream()
            .filter(turn -> (turn.peer >= 0) == (last.peer >= 0))
            .mapToLong(turn -> turn.work)
            .min()
            .orElse(0);
    long rest = Math.max(0, last.work - least);
    rounds.get(rounds.size() - 1).work -= rest;
    rounds.sort(Comparator.comparingLong(round -> round.arrival.done));
    rounds.get(rounds.size() - 1).work += rest;
    return rounds;
  }
}
