package dev.ranksum.instrument.path;

import org.jspecify.annotations.Nullable;

/** The ranks that the longest chain to some event has run through, the latest first. */
final class RankChain {
  private static final int LONGEST = 4096;

  /** A chain that has grown too long keeps a step for each such part of its time. */
  private static final int KEPT = 512;

  private final int rank;
  private final long since;
  private @Nullable RankChain before;
  private int length;

  RankChain(int rank) {
    this(rank, 0, null);
  }

  private RankChain(int rank, long since, @Nullable RankChain before) {
    this.rank = rank;
    this.since = since;
    this.before = before;
    length = before == null ? 1 : before.length + 1;
  }

  RankChain then(int otherRank, long time) {
    if (length > LONGEST) {
      thinOut();
    }
    return otherRank == rank ? this : new RankChain(otherRank, time, this);
  }

  private void thinOut() {
    long step = since / KEPT + 1;
    RankChain last = this;
    length = 1;
    long next = since - 1;
    for (RankChain one = before; one != null; one = one.before) {
      if (one.since <= next / step * step) {
        last.before = new RankChain(one.rank, one.since, null);
        last = last.before;
        next = one.since - 1;
        length++;
      }
    }
  }

  int rankAt(double time) {
    RankChain one = this;
    while (one.since > time && one.before != null) {
      one = one.before;
    }
    return one.rank;
  }
}
