package dev.ranksum.instrument.path;

import java.util.Arrays;
import java.util.stream.LongStream;

/** What a rank has done so far. Two workers of a {@link Farm} exchange theirs. */
final class Lane {
  static final int NOBODY = -1;

  /** Its rank in the timeline. */
  final int row;

  RankChain chain;

  /** The rank whose message it got last, for as long as it has dealt with no other. */
  int master = NOBODY;

  private long[] workByThread = new long[1];

  Lane(int row) {
    this.row = row;
    chain = new RankChain(row);
  }

  void addWork(int thread, long work) {
    if (thread >= workByThread.length) {
      workByThread = Arrays.copyOf(workByThread, thread + 1);
    }
    workByThread[thread] += work;
  }

  int threads() {
    return workByThread.length;
  }

  LongStream work() {
    return Arrays.stream(workByThread);
  }
}
