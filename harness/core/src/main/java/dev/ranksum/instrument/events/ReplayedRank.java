package dev.ranksum.instrument.events;

import dev.ranksum.instrument.events.Listener.Ending;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One rank of a replay, which goes on for as long as one of its threads can. */
final class ReplayedRank {
  /** How many steps of waiting threads are kept, in the search for those of other threads. */
  private static final int MOST_DEFERRED = 1 << 14;

  private static final int FIRST_LEAD = 1 << 10;

  /** A thread that waits, and what it does after that. */
  private static final class Waiter {
    Wait call;
    final Deque<ThreadStep> deferred = new ArrayDeque<>(0);

    Waiter(Wait call) {
      this.call = call;
    }
  }

  final int number;
  final Mailbox mailbox;
  private final Replay replay;

  /** Null for a rank without a log. */
  @Nullable Decoder decoder;

  /** By thread. */
  private final Map<Integer, Waiter> waiters = new LinkedHashMap<>();

  private int deferred;
  private boolean isAtItsEnd;
  boolean isReady;

  /**
   * How many of its operations wait for another rank's. A rank that need not wait for them, as with
   * buffered sends, would otherwise fill the memory. So it pauses at some lead.
   */
  private long unsettled;

  private long lead = FIRST_LEAD;

  ReplayedRank(Replay replay, int number) {
    this.replay = replay;
    this.number = number;
    mailbox = new Mailbox(replay.listener);
  }

  void wake() {
    replay.wake(this);
  }

  void unsettle() {
    unsettled++;
  }

  void settle() {
    if (--unsettled == lead / 2) {
      wake();
    }
  }

  /** Lets it go on if only its lead has kept it from that. */
  void extendLead() {
    if (canRead()) {
      lead = Math.max(lead, 2 * unsettled);
      wake();
    }
  }

  private boolean canRead() {
    return decoder != null
        && !isAtItsEnd
        && (waiters.isEmpty()
            || !waiters.containsKey(decoder.thread)
            || (decoder.switchesAgain() && deferred < MOST_DEFERRED));
  }

  void advance() throws IOException {
    if (!waiters.isEmpty()) {
      waiters.values().removeIf(this::resume);
    }
    while (decoder != null && canRead() && unsettled < lead) {
      ThreadStep step = decoder.next();
      Waiter waiter = waiters.isEmpty() ? null : waiters.get(decoder.thread);
      if (step == null) {
        isAtItsEnd = true;
      } else if (waiter != null) {
        waiter.deferred.addLast(step);
        deferred++;
      } else if (!take(step)) {
        waiters.put(decoder.thread, new Waiter((Wait) step));
      }
    }
  }

  /** Returns whether the thread has caught up with the log. */
  private boolean resume(Waiter waiter) {
    if (waiter.call.missing > 0) {
      return false;
    }
    replay.listener.resumed(waiter.call);
    while (!waiter.deferred.isEmpty()) {
      ThreadStep step = waiter.deferred.removeFirst();
      deferred--;
      if (!take(step)) {
        waiter.call = (Wait) step;
        return false;
      }
    }
    return true;
  }

  /** Returns whether the thread goes on. */
  private boolean take(ThreadStep step) {
    if (step instanceof Wait wait) {
      wait.begin();
      replay.offerToHold(wait);
      if (wait.missing == 0) {
        replay.listener.resumed(wait);
      }
      return wait.missing == 0;
    }
    replay.post((Operation) step);
    return true;
  }

  List<Wait> waits() {
    List<Wait> waits = new ArrayList<>(waiters.size());
    waiters.values().forEach(waiter -> waits.add(waiter.call));
    return waits;
  }

  boolean isWaiting() {
    return !waiters.isEmpty();
  }

  /** Whether a thread may do something that the replay has not seen. */
  boolean hasUnseenThreads() {
    return decoder != null
        && (decoder.switchesAgain()
            || (isAtItsEnd && decoder.hasThreads() && ending() == Ending.CUT_SHORT));
  }

  /** For one whose waits the real run never left. */
  void stop() {
    waiters.clear();
    deferred = 0;
  }

  Ending ending() {
    return decoder == null ? Ending.CUT_SHORT : decoder.ending;
  }
}
