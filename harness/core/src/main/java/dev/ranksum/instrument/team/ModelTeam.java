package dev.ranksum.instrument.team;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import org.jspecify.annotations.Nullable;

/**
 * The threads of one team, and who runs on which. A strand that waits for tasks or at a barrier
 * gives up its thread, and a free thread takes any task that is ready.
 */
final class ModelTeam {
  /** What the members have done of a loop or a {@code single}. */
  static final class Workshare {
    TeamLog.@Nullable Pieces chunks;
    int arrivals;
    long turn;
    final Map<Long, Runnable> waitingForTurns = new HashMap<>();

    /** The event after which the member goes on that comes to the logged runner's place. */
    int displaced;
  }

  private record Ready(Strand task, long order) {}

  final List<Strand> members = new ArrayList<>();
  final Map<Integer, Workshare> workshares = new HashMap<>();
  final TeamLedger ledger;

  /** The strand that has started this team, unless it is the outermost. */
  final @Nullable Strand starter;

  int unfinishedTasks;
  int atTheBarrier;
  int ended;

  private final ModelClock clock;
  private final Deque<Integer> free = new ArrayDeque<>();
  private final long[] freeSince;
  private final long[] waitsAt;
  private final boolean[] isWantedByItsMember;
  private long order;

  /** The deepest go first, so that a recursion keeps few tasks open. */
  private final PriorityQueue<Ready> ready =
      new PriorityQueue<>(
          Comparator.<Ready>comparingInt(one -> -one.task.depth).thenComparingLong(Ready::order));

  ModelTeam(
      List<Integer> firstEvents, @Nullable Strand starter, TeamLedger ledger, ModelClock clock) {
    this.starter = starter;
    this.ledger = ledger;
    this.clock = clock;
    freeSince = new long[firstEvents.size()];
    waitsAt = new long[firstEvents.size()];
    isWantedByItsMember = new boolean[firstEvents.size()];
    firstEvents.forEach(first -> members.add(new Strand(this, members.size(), first)));
  }

  int size() {
    return members.size();
  }

  Workshare workshare(int event) {
    return workshares.computeIfAbsent(event, unused -> new Workshare());
  }

  /** With the site of the barrier at which a member waits, or 0. */
  void giveUpThread(Strand strand, long site) {
    int thread = strand.thread;
    if (strand.parent == null) {
      waitsAt[thread] = site;
    }
    if (isWantedByItsMember[thread]) {
      isWantedByItsMember[thread] = false;
      run(members.get(thread), thread);
    } else if (!ready.isEmpty()) {
      run(ready.remove().task, thread);
    } else {
      free.push(thread);
      freeSince[thread] = clock.now();
    }
  }

  /** A member needs its own thread. A task takes the one that became free last. */
  void findThread(Strand strand) {
    if (strand.parent != null && free.isEmpty()) {
      ready.add(new Ready(strand, order++));
    } else if (strand.parent != null) {
      run(strand, wake(free.pop()));
    } else if (free.remove(strand.thread)) {
      run(strand, wake(strand.thread));
    } else {
      isWantedByItsMember[strand.thread] = true;
    }
  }

  void dissolve() {
    free.forEach(this::wake);
    free.clear();
  }

  private int wake(int thread) {
    ledger.idle(waitsAt[thread], clock.now() - freeSince[thread]);
    return thread;
  }

  private void run(Strand strand, int thread) {
    strand.thread = thread;
    clock.after(0, strand.then);
  }
}
