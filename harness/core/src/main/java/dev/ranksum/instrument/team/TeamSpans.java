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
    boolean holds;
  }

  /** A span, and whether its thread holds a lock in it or between its short waits. */
  private record Part(int thread, long from, long to, Use use, boolean holds) {}

  private final List<Gathered> threads = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();
  private final long shortestLength;

  /** By the time of a barrier: the thread that the others have waited for. */
  private final TreeMap<Long, Integer> latecomers = new TreeMap<>();

  /** By thread: when each of its waits in a queue ends, by its start. */
  private final List<TreeMap<Long, Long>> queues = new ArrayList<>();

  TeamSpans(int size, long work) {
    shortestLength = work / size;
    while (threads.size() < size) {
      threads.add(new Gathered());
      queues.add(new TreeMap<>());
    }
  }

  void add(int thread, Use use, long from, long length, boolean holds) {
    Gathered sum = threads.get(thread);
    if (from + length - sum.from > stepAt(from)) {
      flush(thread);
    }
    if (sum.work + sum.queue == 0) {
      sum.from = from;
    }
    sum.holds |= holds && use == Use.PARALLEL;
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
    return parts.stream()
        .map(one -> new Span(one.thread, one.from, one.to, one.use, isOnThePath(one, last)))
        .toList();
  }

  /** While the thread that the others wait for is in a queue, the path is on a lock's holder. */
  private boolean isOnThePath(Part part, int last) {
    long middle = (part.from + part.to) / 2;
    Map.Entry<Long, Integer> phase = latecomers.ceilingEntry(middle);
    int awaited = phase == null ? last : phase.getValue();
    if (part.thread == awaited) {
      return part.use == Use.PARALLEL || part.holds;
    }
    Map.Entry<Long, Long> queue = queues.get(awaited).floorEntry(middle);
    return part.use == Use.PARALLEL && part.holds && queue != null && middle < queue.getValue();
  }

  private long stepAt(long time) {
    return Math.max(shortestLength, time) / STEPS;
  }

  private void flush(int thread) {
    Gathered sum = threads.get(thread);
    long turn = sum.from + sum.queue;
    if (sum.queue > 0) {
      parts.add(new Part(thread, sum.from, turn, Use.QUEUE, sum.holds));
      queues.get(thread).put(sum.from, turn);
    }
    if (sum.work > 0) {
      parts.add(new Part(thread, turn, turn + sum.work, Use.PARALLEL, sum.holds));
    }
    sum.work = 0;
    sum.queue = 0;
    sum.holds = false;
  }
}
