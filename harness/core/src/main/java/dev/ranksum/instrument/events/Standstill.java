package dev.ranksum.instrument.events;

import dev.ranksum.instrument.events.Knots.Node;
import dev.ranksum.instrument.events.Listener.Blocked;
import dev.ranksum.instrument.events.Listener.Ending;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * No rank of a replay can go on. This finds who waits for whom, tells of the deadlocks, and lets
 * some sends be buffered or some collectives end early, as in the real run.
 *
 * <p>So each state of the replay is one that a legal MPI could reach. Such a state is only a
 * deadlock if no rank in it has a choice: a wildcard could take another message, a test could fail,
 * and {@code MPI_Waitany} could give another request.
 */
// Knots and nodes are told apart by identity.
@SuppressWarnings("ReferenceEquality")
final class Standstill {
  /**
   * An operation, and a rank or collective that it needs. Null stands for ranks that have ended.
   */
  private record Need(Wait call, Operation operation, @Nullable Node on) {}

  private static final class Waiting extends Node {
    final ReplayedRank rank;
    final List<Need> needs = new ArrayList<>(2);
    final Set<Integer> gone = new TreeSet<>();
    boolean hasAChoice;
    boolean needsAFailedRank;

    /** Whether one need that is met is enough for it to go on. */
    boolean needsJustOne;

    Waiting(ReplayedRank rank) {
      this.rank = rank;
    }
  }

  /** What an MPI may let pass, the surest first. */
  private static final List<Predicate<Operation>> LENIENCIES =
      List.of(
          one ->
              (one instanceof Message message && message.kind == Message.Kind.SEND)
                  || (one instanceof Collective.Part part && part.canLeaveEarly()),
          one -> one instanceof Collective.Part && !one.site.function().endsWith("arrier"),
          one -> one instanceof Collective.Part);

  private final List<ReplayedRank> ranks;
  private final Listener listener;
  private final @Nullable Waiting[] byRank;
  private final Map<Collective, Node> byCollective = new HashMap<>();
  private final List<Node> nodes = new ArrayList<>();

  private Standstill(List<ReplayedRank> ranks, Listener listener) {
    this.ranks = ranks;
    this.listener = listener;
    byRank = new Waiting[ranks.size()];
  }

  /** Returns false if no rank waits any more. */
  static boolean resolve(List<ReplayedRank> ranks, Listener listener) {
    Standstill standstill = new Standstill(ranks, listener);
    standstill.draw();
    if (!standstill.breakCycles()) {
      standstill.freeTheLastInLine();
    }
    return !standstill.nodes.isEmpty();
  }

  private void draw() {
    for (ReplayedRank rank : ranks) {
      if (rank.isWaiting()) {
        Waiting node = new Waiting(rank);
        byRank[rank.number] = node;
        nodes.add(node);
      }
    }
    for (Waiting node : byRank) {
      if (node != null) {
        List<Wait> waits = node.rank.waits();
        node.hasAChoice = node.rank.hasUnseenThreads();
        node.needsJustOne = waits.size() > 1;
        for (Wait call : waits) {
          node.needsJustOne |= call.kind == Wait.Kind.CHOICE;
          for (Operation operation : call.operations()) {
            if (!operation.isComplete) {
              addNeeds(node, call, operation);
            }
          }
        }
      }
    }
  }

  private void addNeeds(Waiting node, Wait call, Operation operation) {
    node.hasAChoice |= isAChoice(call, operation);
    if (!operation.isPosted) {
      need(node, call, operation, node);
    } else if (operation instanceof Collective.Part part) {
      need(node, call, operation, byCollective.computeIfAbsent(part.whole(), this::nodeOf));
    } else if (operation instanceof Message message) {
      Message.Envelope envelope = message.actual != null ? message.actual : message.asked;
      Communicator on = envelope.communicator();
      boolean isAny = envelope.peer() == Message.ANY;
      int first = isAny ? on.firstPeerOf(message.member) : envelope.peer();
      node.needsJustOne |= isAny;
      IntStream.range(first, first + (isAny ? on.peerCountOf(message.member) : 1))
          .map(on::rankOf)
          .forEach(peer -> needRank(node, call, operation, peer));
    }
  }

  private void needRank(Waiting node, Wait call, Operation operation, int peer) {
    need(node, call, operation, byRank[peer]);
    if (byRank[peer] == null && ranks.get(peer).ending() == Ending.CUT_SHORT) {
      node.needsAFailedRank = true;
    } else if (byRank[peer] == null) {
      node.gone.add(peer);
    }
  }

  private static void need(Waiting node, Wait call, Operation operation, @Nullable Node on) {
    node.needs.add(new Need(call, operation, on));
    if (on != null) {
      node.next.add(on);
    }
  }

  /** Null if all that it lacks have ended. */
  private @Nullable Node nodeOf(Collective collective) {
    Node node = new Node();
    collective
        .absent()
        .forEach(
            rank -> {
              Waiting absent = byRank[rank];
              if (absent != null) {
                node.next.add(absent);
              }
            });
    if (node.next.isEmpty()) {
      return null;
    }
    nodes.add(node);
    return node;
  }

  private boolean isAChoice(Wait call, Operation operation) {
    if (call.kind == Wait.Kind.POLLED
        || (operation.choice != null && operation.choice.hasACompleteOne)) {
      return true;
    }
    return operation instanceof Message message
        && (message.isCancelling
            || message.isUnordered
            || (message.partner != null && message.partner.isUnordered)
            || (message.isSend()
                ? ranks.get(message.peer()).mailbox.hasAWildcardFor(message)
                : message.isWildcard() && message.owner.mailbox.hasASendFor(message)));
  }

  /** Among ranks that need all that they wait for, any cycle is a deadlock. */
  private boolean breakCycles() {
    boolean hasBroken = false;
    for (List<Node> knot :
        Knots.among(
            nodes,
            node -> !(node instanceof Waiting one && (one.hasAChoice || one.needsJustOne)))) {
      if (knot.size() > 1 || knot.get(0).next.contains(knot.get(0))) {
        List<Need> needs = needsIn(knot, need -> need.on != null && need.on.knot == knot);
        List<Need> lenient = mostLenient(needs);
        if (!lenient.isEmpty()) {
          tell(needs, Set.of());
          lenient.forEach(need -> need.operation.complete());
          hasBroken = true;
        }
      }
    }
    return hasBroken;
  }

  /** Takes each knot that waits for no other. */
  private void freeTheLastInLine() {
    for (List<Node> knot : Knots.among(nodes, node -> true)) {
      if (knot.stream().flatMap(node -> node.next.stream()).allMatch(next -> next.knot == knot)) {
        free(knot);
      }
    }
  }

  private void free(List<Node> knot) {
    List<Waiting> members = membersOf(knot);
    List<Need> needs = needsIn(knot, need -> true);
    Set<Integer> gone = new TreeSet<>();
    members.forEach(one -> gone.addAll(one.gone));
    boolean isCycle = !knot.get(0).next.isEmpty();
    boolean isCertain = members.stream().noneMatch(one -> one.hasAChoice || one.needsAFailedRank);
    List<Need> passed = needs.stream().filter(need -> need.call.hasReturned()).toList();
    if (passed.isEmpty()) {
      if (isCertain && (isCycle || !gone.isEmpty())) {
        tell(needs, gone);
      }
      members.forEach(one -> one.rank.stop());
      return;
    }
    List<Need> lenient =
        mostLenient(passed.stream().filter(need -> isAChoice(need.call, need.operation)).toList());
    lenient = lenient.isEmpty() ? mostLenient(passed) : lenient;
    if (isCertain
        && isCycle
        && !lenient.isEmpty()
        && needs.stream().allMatch(need -> need.on != null)) {
      tell(needs, Set.of());
    }
    (lenient.isEmpty() ? passed : lenient).forEach(need -> need.operation.complete());
  }

  private static List<Waiting> membersOf(List<Node> knot) {
    List<Waiting> members = new ArrayList<>();
    for (Node node : knot) {
      if (node instanceof Waiting member) {
        members.add(member);
      }
    }
    members.sort(Comparator.comparingInt(member -> member.rank.number));
    return members;
  }

  private static List<Need> needsIn(List<Node> knot, Predicate<Need> chosen) {
    List<Need> needs = new ArrayList<>();
    membersOf(knot).forEach(member -> needs.addAll(member.needs));
    needs.removeIf(chosen.negate());
    return needs;
  }

  private static List<Need> mostLenient(List<Need> needs) {
    List<Need> found = new ArrayList<>();
    for (int i = 0; i < LENIENCIES.size() && found.isEmpty(); i++) {
      for (Need need : needs) {
        if (need.call.hasReturned() && LENIENCIES.get(i).test(need.operation)) {
          found.add(need);
        }
      }
    }
    return found;
  }

  /** The needs of one wait, and of one operation, come in a row. */
  private void tell(List<Need> needs, Set<Integer> gone) {
    List<Blocked> waits = new ArrayList<>();
    Need last = null;
    for (Need need : needs) {
      if (last == null || last.call != need.call) {
        waits.add(new Blocked(need.call, new ArrayList<>()));
      }
      if (last == null || last.operation != need.operation) {
        waits.get(waits.size() - 1).on().add(need.operation);
      }
      last = need;
    }
    listener.deadlocked(waits, gone);
  }
}
