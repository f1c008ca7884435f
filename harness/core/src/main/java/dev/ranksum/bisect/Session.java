package dev.ranksum.bisect;

import dev.ranksum.bisect.measure.RevisionComparer;
import dev.ranksum.bisect.outcome.Visit;
import dev.ranksum.bisect.search.Unusable;
import dev.ranksum.launch.Cancellation;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * What the searches of one bisection share: its journal, its listener, and all that was compared.
 */
final class Session {
  private final AnswerJournal journal;
  private final BisectListener listener;
  private final List<Visit> visits = new ArrayList<>();
  private volatile boolean cancelled;

  Session(AnswerJournal journal, BisectListener listener) {
    this.journal = journal;
    this.listener = listener;
  }

  AnswerJournal journal() {
    return journal;
  }

  BisectListener listener() {
    return listener;
  }

  List<Visit> visits() {
    return List.copyOf(visits);
  }

  void visited(Visit visit) {
    visits.add(visit);
    listener.visited(visit);
  }

  void cancel() {
    cancelled = true;
  }

  boolean isCancelled() {
    return cancelled;
  }

  /** A build that Ctrl-C has ended looks like a broken one, and must not be taken for that. */
  <T> T unlessCancelled(Supplier<T> measurement) {
    T result;
    try {
      result = measurement.get();
    } catch (Unusable | RevisionComparer.Broken e) {
      throw cancelled ? Cancellation.failure() : e;
    }
    if (cancelled) {
      throw Cancellation.failure();
    }
    return result;
  }
}
