package dev.ranksum.profile;

import dev.ranksum.model.metric.Reduce;
import java.util.List;
import java.util.Locale;
import java.util.OptionalInt;

/**
 * What stands in place of a rank's number where a source has none, or has already reduced over
 * ranks.
 */
public final class Rank {
  public static final int NONE = -1;
  static final int MOST = 10_000_000;

  private static final List<Reduce> REDUCTIONS = List.of(Reduce.values());

  private Rank() {}

  /** The constant for a value that the source has reduced in this way. */
  public static int of(Reduce reduce) {
    return NONE - 1 - REDUCTIONS.indexOf(reduce);
  }

  static Reduce reduction(int rank) {
    return REDUCTIONS.get(NONE - 1 - rank);
  }

  /** A number, a reduction's name, or nothing. */
  public static String text(int rank) {
    if (rank == NONE) {
      return "";
    }
    return rank < NONE ? reduction(rank).toString() : Integer.toString(rank);
  }

  /** The reverse of {@link #text}. A spreadsheet's {@code 3.0} is rank 3. */
  static OptionalInt parse(String text) {
    String rank = text.strip().toLowerCase(Locale.ROOT);
    if (rank.isEmpty()) {
      return OptionalInt.of(NONE);
    }
    if (Character.isDigit(rank.charAt(0))) {
      return rank.matches("\\d{1,7}([.,]0+)?")
          ? OptionalInt.of(Integer.parseInt(rank.replaceFirst("[.,].*", "")))
          : OptionalInt.empty();
    }
    return REDUCTIONS.stream()
        .filter(reduce -> reduce.toString().equals(rank))
        .mapToInt(Rank::of)
        .findFirst();
  }
}
