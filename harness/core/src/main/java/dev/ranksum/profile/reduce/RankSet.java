package dev.ranksum.profile.reduce;

import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;

/**
 * The ranks that have given a value. Those from 0 up to the first gap take no space, and the others
 * a bit each, in pages, so that a few high ranks cost no more than a few low ones.
 */
final class RankSet {
  private static final int PAGE = 1 << 10;

  private final Map<Integer, BitSet> beyondGap = new HashMap<>();
  private int firstMissing;
  private int size;
  private int span;

  /** Adds a rank, and says whether it is new. */
  boolean add(int rank) {
    if (rank < firstMissing || isBeyondGap(rank)) {
      return false;
    }
    size++;
    span = Math.max(span, rank + 1);
    if (rank > firstMissing) {
      beyondGap.computeIfAbsent(rank / PAGE, unused -> new BitSet()).set(rank % PAGE);
      return true;
    }
    do {
      if (++firstMissing % PAGE == 0) {
        beyondGap.remove(firstMissing / PAGE - 1);
      }
    } while (isBeyondGap(firstMissing));
    return true;
  }

  int size() {
    return size;
  }

  /** One more than the highest rank; 0 if there is none. */
  int span() {
    return span;
  }

  int firstMissing() {
    return firstMissing;
  }

  private boolean isBeyondGap(int rank) {
    BitSet page = rank < span ? beyondGap.get(rank / PAGE) : null;
    return page != null && page.get(rank % PAGE);
  }
}
