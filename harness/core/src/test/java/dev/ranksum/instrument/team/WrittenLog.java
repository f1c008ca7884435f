package dev.ranksum.instrument.team;

import dev.ranksum.instrument.team.TeamLog.Entry;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;

/** The log of one region, written as the library writes it. */
final class WrittenLog {
  private static final int TOTALS = 2;
  private static final int TEAM = 3;

  final ByteBuffer bytes;
  private final int[] last;
  private int count = 1;
  long work;

  WrittenLog(int threads, int mostEvents) {
    bytes = ByteBuffer.allocate(32 * (mostEvents + threads + 5)).order(ByteOrder.LITTLE_ENDIAN);
    add(Entry.OUTER_REGION, 1, TEAM);
    add(Entry.TOTALS, 0, 0);
    add(Entry.TEAM, threads, 0);
    last = new int[threads];
    for (int thread = 0; thread < threads; thread++) {
      last[thread] = add(Entry.MEMBER, thread, linkOf(TEAM));
      link(TEAM, last[thread]);
    }
  }

  int add(Entry entry, long value, int link) {
    bytes
        .putLong(32 * count + 16, value)
        .put(32 * count + 31, (byte) List.of(Entry.values()).indexOf(entry));
    link(count, link);
    return count++;
  }

  /** Returns the new end of a strand. */
  int append(int end, Entry entry, long value, int link) {
    int event = add(entry, value, link);
    bytes.putInt(32 * end, event);
    return event;
  }

  int log(int thread, Entry entry, long value, int link) {
    last[thread] = append(last[thread], entry, value, link);
    return last[thread];
  }

  int lastOf(int thread) {
    return last[thread];
  }

  int charge(int event, long cost) {
    work += cost;
    bytes.putLong(32 * event + 8, bytes.getLong(32 * event + 8) + cost);
    bytes.putLong(32 * TOTALS + 8, work);
    return event;
  }

  /** It follows another piece, or begins a run if that is 0. */
  int piece(int owner, int before, long order) {
    int leader = before;
    if (before == 0) {
      leader = add(Entry.RUN, 0, 0);
      bytes.putInt(32 * leader, linkOf(owner));
      link(owner, leader);
    }
    int piece = add(Entry.PIECE, order, 0);
    link(leader, piece);
    return piece;
  }

  void link(int event, int to) {
    bytes.putInt(32 * event + 4, to);
  }

  private int linkOf(int event) {
    return bytes.getInt(32 * event + 4);
  }

  TeamRegions regions() {
    return new TeamRegions(new TeamLog(bytes), new TeamNotes());
  }
}
