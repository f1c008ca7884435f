package dev.ranksum.instrument.team;

import dev.ranksum.instrument.path.ParallelRegion;
import dev.ranksum.instrument.team.ModelTeam.Workshare;
import dev.ranksum.instrument.team.TeamLog.Entry;
import dev.ranksum.model.path.PathShare.Use;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/**
 * Plays one outermost region. Whoever comes first in the model's time gets the next chunk, the
 * {@code single} or the lock, so it does not matter which thread had them in the launch.
 */
final class RegionPlay {
  /** What the runtime's work is not counted for, each has a fixed price in instructions. */
  static final long REGION = 3000;

  static final long BARRIER = 1000;
  static final long TASK = 300;
  static final long CHUNK = 50;
  static final long LOCK = 50;

  /** A strand with more unfinished tasks waits for one of them, as it does in a real runtime. */
  private static final int MOST_CHILDREN = 10_000;

  /** In the order of {@code locks.h}. */
  private static final List<String> LOCKS =
      List.of("critical section", "lock", "atomic", "reduction", "mutex");

  private static final class Holding {
    @Nullable Strand holder;
    int depth;
    final Queue<Runnable> waiting = new ArrayDeque<>();
  }

  private final TeamLog log;
  private final int region;
  private final ModelClock clock = new ModelClock();
  private final Map<Long, Holding> locks = new HashMap<>();
  private final Map<Long, Long> calls = new HashMap<>();
  private final ModelTeam outermost;
  private final TeamSpans spans;
  private int endedLast = -1;
  private int steps;

  RegionPlay(TeamLog log, int region) {
    this.log = log;
    this.region = region;
    List<Integer> members = log.membersOf(log.teamOf(region));
    outermost =
        new ModelTeam(members, null, new TeamLedger(log.site(region), members.size()), clock);
    spans = new TeamSpans(members.size(), log.cost(region + 1));
  }

  ParallelRegion play(TeamNotes notes) {
    start(outermost);
    clock.runOut();
    if (endedLast < 0) {
      throw new TeamLog.Unplayable("threads that take their locks in an order of their own");
    }
    return new ParallelRegion(
        log.cost(region),
        log.value(region),
        log.value(region + 1),
        calls,
        clock.now(),
        log.cost(region + 1),
        outermost.size(),
        outermost.ledger.shares(notes),
        spans.finish(endedLast));
  }

  private void start(ModelTeam team) {
    team.members.forEach(member -> goOn(member, team.size() > 1 ? REGION : 0));
  }

  /** The strand's event is over but for its price. It does the work up to its next one. */
  private void goOn(Strand strand, long price) {
    work(strand, price + log.cost(strand.at), () -> arrive(strand));
  }

  private void work(Strand strand, long cost, Runnable then) {
    strand.team.ledger.work(strand.thread, cost);
    draw(strand, Use.PARALLEL, clock.now(), cost);
    clock.after(cost, then);
  }

  private void draw(Strand strand, Use use, long from, long length) {
    if (strand.team == outermost) {
      spans.add(strand.thread, use, from, length, strand.holds > 0);
    }
  }

  private void arrive(Strand strand) {
    // Each event is left once, unless a link leads in a circle.
    if (++steps > log.size()) {
      throw TeamLog.damaged();
    }
    int event = log.after(strand.at);
    if (event == 0) {
      comeToTheEnd(strand);
      return;
    }
    strand.at = event;
    switch (log.entry(event)) {
      case FORK -> fork(strand);
      case BARRIER -> waitAtTheBarrier(strand);
      case LOOP -> {
        strand.loop = event;
        takeAChunk(strand);
      }
      case SINGLE -> enterTheSingle(strand);
      case TURN -> waitForTheTurn(strand);
      case END_OF_TURN -> endTheTurn(strand);
      case LOCK -> lock(strand);
      case UNLOCK -> unlock(strand);
      case DEPENDENCE -> {
        strand.announce(log.value(event), log.link(event) != 0);
        goOn(strand, 0);
      }
      case TASK -> {
        TeamLog.Pieces tasks = log.new Pieces(event);
        create(strand, tasks.take(), tasks);
      }
      case TASKWAIT -> await(strand, () -> strand.unfinishedChildren == 0, () -> goOn(strand, 0));
      case GROUP -> {
        strand.group = new Strand.TaskGroup(strand);
        goOn(strand, 0);
      }
      case END_OF_GROUP -> endTheGroup(strand);
      case CALL_OF_MPI -> {
        calls.put(log.value(event), clock.now());
        goOn(strand, 0);
      }
      default -> throw TeamLog.damaged();
    }
  }

  private void comeToTheEnd(Strand strand) {
    ModelTeam team = strand.team;
    if (strand.loop != 0) {
      takeAChunk(strand);
      return;
    }
    team.giveUpThread(strand, 0);
    if (strand.parent == null) {
      strand.hasEnded = true;
      team.ended++;
    } else {
      team.unfinishedTasks--;
      strand.end(strand.parent).forEach(team::findThread);
      stopWaiting(strand.parent);
      if (strand.group != null) {
        stopWaiting(strand.group.owner);
      }
    }
    openTheBarrier(strand);
  }

  private void fork(Strand starter) {
    int event = log.teamOf(starter.at);
    List<Integer> members = log.membersOf(event);
    TeamLedger ledger = starter.team.ledger.within(log.site(event), members.size());
    long since = clock.now();
    starter.then =
        () -> {
          draw(starter, Use.PARALLEL, since, clock.now() - since);
          goOn(starter, 0);
        };
    start(new ModelTeam(members, starter, ledger, clock));
  }

  private void waitAtTheBarrier(Strand member) {
    member.then = () -> goOn(member, BARRIER);
    member.team.atTheBarrier++;
    member.team.giveUpThread(member, log.site(member.at));
    openTheBarrier(member);
  }

  /** The end of a region is a barrier too. */
  private void openTheBarrier(Strand latecomer) {
    ModelTeam team = latecomer.team;
    if (team.atTheBarrier + team.ended < team.size() || team.unfinishedTasks > 0) {
      return;
    }
    team.workshares.clear();
    if (team.atTheBarrier > 0) {
      team.atTheBarrier = 0;
      team.members.stream().filter(member -> !member.hasEnded).forEach(team::findThread);
      if (team == outermost) {
        spans.noteLatecomer(latecomer.thread, clock.now());
      }
      return;
    }
    team.dissolve();
    if (team.starter == null) {
      endedLast = latecomer.thread;
    } else {
      clock.after(0, team.starter.then);
    }
  }

  private void takeAChunk(Strand member) {
    int event = log.link(member.loop);
    Workshare loop = member.team.workshare(event);
    if (loop.chunks == null) {
      loop.chunks = log.new Pieces(event);
    }
    member.at = loop.chunks.take();
    if (member.at == 0) {
      member.at = member.loop;
      member.loop = 0;
      leave(member.team, event);
    }
    goOn(member, CHUNK);
  }

  private static void leave(ModelTeam team, int workshare) {
    if (++team.workshare(workshare).arrivals == team.size()) {
      team.workshares.remove(workshare);
    }
  }

  /** The first to come changes places with the member that has run it in the launch. */
  private void enterTheSingle(Strand member) {
    int event = log.link(member.at);
    int ofTheRunner = log.require(Entry.SINGLE, log.link(event));
    Workshare single = member.team.workshare(event);
    if (single.arrivals == 0) {
      single.displaced = member.at;
      member.at = ofTheRunner;
    } else if (member.at == ofTheRunner) {
      member.at = single.displaced;
    }
    if (log.link(member.at) != event) {
      throw TeamLog.damaged();
    }
    leave(member.team, event);
    goOn(member, 0);
  }

  private void waitForTheTurn(Strand member) {
    Workshare loop = member.team.workshare(log.link(member.at));
    Runnable enter = afterQueueing(member, "ordered section");
    if (loop.turn == log.value(member.at)) {
      enter.run();
    } else {
      loop.waitingForTurns.put(log.value(member.at), enter);
    }
  }

  private void endTheTurn(Strand member) {
    Workshare loop = member.team.workshare(log.link(member.at));
    member.holds--;
    Runnable next = loop.waitingForTurns.remove(++loop.turn);
    if (next != null) {
      next.run();
    }
    goOn(member, 0);
  }

  private Runnable afterQueueing(Strand strand, String what) {
    long since = clock.now();
    return () -> {
      strand.team.ledger.queue(what, log.site(strand.at), clock.now() - since);
      draw(strand, Use.QUEUE, since, clock.now() - since);
      strand.holds++;
      goOn(strand, LOCK);
    };
  }

  private void lock(Strand strand) {
    Holding lock = locks.computeIfAbsent(log.value(strand.at), unused -> new Holding());
    Runnable enter =
        afterQueueing(strand, LOCKS.get(Math.floorMod(log.link(strand.at), LOCKS.size())));
    Runnable take =
        () -> {
          lock.holder = strand;
          lock.depth++;
          enter.run();
        };
    if (lock.depth == 0 || lock.holder == strand) {
      take.run();
    } else {
      lock.waiting.add(take);
    }
  }

  /** A lock that the strand has not taken in the log is a reader's, or was taken before. */
  private void unlock(Strand strand) {
    Holding lock = locks.get(log.value(strand.at));
    if (lock != null && lock.holder == strand) {
      strand.holds--;
      lock.depth--;
      if (lock.depth == 0 && lock.waiting.isEmpty()) {
        locks.remove(log.value(strand.at));
      } else if (lock.depth == 0) {
        lock.waiting.remove().run();
      }
    }
    goOn(strand, 0);
  }

  /** A task's event has one piece, that of a loop has many, and a wait for dependences none. */
  private void create(Strand creator, int piece, TeamLog.Pieces others) {
    Strand task = new Strand(creator, piece);
    task.then = piece == 0 ? () -> comeToTheEnd(task) : () -> goOn(task, 0);
    creator.team.unfinishedTasks++;
    int next = others.take();
    Runnable then =
        next == 0
            ? () -> goOn(creator, TASK)
            : () -> work(creator, TASK, () -> create(creator, next, others));
    boolean isAwaited = log.value(creator.at) != 0;
    await(
        creator,
        () -> isAwaited ? task.hasEnded : creator.unfinishedChildren <= MOST_CHILDREN,
        then);
    if (task.isReady()) {
      creator.team.findThread(task);
    }
  }

  private void endTheGroup(Strand strand) {
    Strand.TaskGroup group = strand.group;
    if (group == null || group.owner != strand) {
      throw TeamLog.damaged();
    }
    strand.group = group.outer;
    await(strand, () -> group.unfinished == 0, () -> goOn(strand, 0));
  }

  private static void await(Strand strand, BooleanSupplier until, Runnable then) {
    if (until.getAsBoolean()) {
      then.run();
    } else {
      strand.until = until;
      strand.then = then;
      strand.team.giveUpThread(strand, 0);
    }
  }

  private static void stopWaiting(Strand strand) {
    if (strand.until != null && strand.until.getAsBoolean()) {
      strand.until = null;
      strand.team.findThread(strand);
    }
  }
}
