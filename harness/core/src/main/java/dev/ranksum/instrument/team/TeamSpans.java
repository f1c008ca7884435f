package dev.ranksum.instrument.team;

import dev.ranksum.instrument.path.ParallelRegion.Span;
import dev.ranksum.model.path.PathShare.Use;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * When each thread of the outermost team works and queues. Short stretches are gathered, with their
 * sums kept, so a million chunks give few spans.
 */
final class TeamSpans {
  private static final int STEPS = 32;

  /** What a thread has done since {@code from}, and is not yet a span. */
  private static final class Gathered {
    long from;
    long work;
    long queue;
  }

  private final List<Gathered> threads = new ArrayList<>();
  private final List<Span> spans = new ArrayList<>();
  private final long shortestLength;

  /** By the time of a barrier: the thread that the others have waited for. */
  private final TreeMap<Long, Integer> latecomers = new TreeMap<>();

  TeamSpans(int size, long work) {
    shortestLength = work / size;
    while (threads.size() < size) {
      threads.add(new Gathered());
    }
  }

  void add(int thread, Use use, long from, long length) {
    Gathered sum = threads.get(thread);
    if (from + length - sum.from > stepAt(from)) {
      flush(thread);
    }
    if (sum.work + sum.queue == 0) {
      sum.from = from;
    }
    sum.work += use == Use.PARALLEL ? length : 0;
    sum.queue += use == Use.QUEUE ? length : 0;
  }

  void noteLatecomer(int thread, long time) {
    if (latecomers.isEmpty() || time - latecomers.lastKey() > stepAt(time)) {
      latecomers.put(time, thread);
    }
  }

  /** With the thread that has ended last. */
  List<Span> finish(int last) {
    for (int thread = 0; thread < threads.size(); thread++) {
      flush(thread);
    }
    List<Span> marked = new ArrayList<>();
    for (Span span : spans) {
      Map.Entry<Long, Integer> phase = latecomers.ceilingEntry((span.from() + span.to()) / 2);
      int awaited = phase == null ? last : phase.getValue();
      marked.add(
          new Span(span.thread(), span.from(), span.to(), span.use(), span.thread() == awaited));
    }
    return marked;
  }

  private long stepAt(long time) {
    return Math.max(shortestLength, time) / STEPS;
  }

  private void flush(int thread) {
    Gathered sum = threads.get(thread);
    long turn = sum.from + sum.queue;
    if (sum.queue > 0) {
      spans.add(new Span(thread, sum.from, turn, Use.QUEUE, false));
    }
    if (sum.work > 0) {
      spans.add(new Span(thread, turn, turn + sum.work, Use.PARALLEL, false));
    }
    sum.work = 0;
    sum.queue = 0;
  }
}
