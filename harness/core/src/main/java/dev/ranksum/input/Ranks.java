package dev.ranksum.input;

import static java.util.stream.Collectors.joining;

import dev.ranksum.text.Words;
import java.util.BitSet;
import java.util.stream.IntStream;

/** Makes sure that no rank's data is missing, since that would only look like a smaller number. */
public final class Ranks {
  public static final int MOST = 10_000_000;

  private static final int MOST_LISTED = 10;

  private Ranks() {}

  /**
   * Fails unless the ranks run from 0 without a gap. A single rank passes, as the user has picked
   * it out, unless more were launched.
   *
   * @param expected how many were launched; 0 if that is not known
   */
  public static void requireAll(IntStream ranks, int expected, Source source) {
    BitSet present = new BitSet();
    ranks.forEach(present::set);
    if (present.cardinality() == 1 && expected == 0) {
      return;
    }
    int count = Math.max(expected, present.length());
    int missing = count - present.cardinality();
    if (missing > 0) {
      String first =
          IntStream.range(0, count)
              .filter(rank -> !present.get(rank))
              .limit(MOST_LISTED)
              .mapToObj(Integer::toString)
              .collect(joining(", "));
      throw source.error(
          "of "
              + Words.count(count, "rank")
              + " there is nothing for rank "
              + first
              + (missing > MOST_LISTED ? " and " + (missing - MOST_LISTED) + " more" : "")
              + ". Did it end normally? If only some ranks are profiled, set partial: true.");
    }
  }
}
