package dev.ranksum.instrument.team;

import java.util.PriorityQueue;

/** The time within a region. What is due at the same time happens in the order it was planned. */
final class ModelClock {
  private record Due(long time, long order, Runnable action) implements Comparable<Due> {
    @Override
    public int compareTo(Due other) {
      return time != other.time ? Long.compare(time, other.time) : Long.compare(order, other.order);
    }
  }

  private final PriorityQueue<Due> agenda = new PriorityQueue<>();
  private long now;
  private long order;

  long now() {
    return now;
  }

  void after(long delay, Runnable action) {
    agenda.add(new Due(now + delay, order++, action));
  }

  void runOut() {
    for (Due due = agenda.poll(); due != null; due = agenda.poll()) {
      now = due.time;
      due.action.run();
    }
  }
}
