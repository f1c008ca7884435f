package dev.ranksum.profile;

import dev.ranksum.input.Ranks;
import dev.ranksum.model.metric.Reduce;
import java.util.Arrays;
import java.util.Locale;
import java.util.Optional;

/**
 * Whose a value is: one rank's, no rank's in particular, or a reduction's that the source has made
 * over all ranks. Each prints as the rank column of {@code show --csv} has it.
 */
public sealed interface Rank {
  /** Every rank's number is below this. */
  int MOST = Ranks.MOST;

  /** One process of the launch. */
  record One(int number) implements Rank {
    public One {
      if (number < 0) {
        throw new IllegalArgumentException("there is no rank " + number);
      }
    }

    @Override
    public String toString() {
      return Integer.toString(number);
    }
  }

  /** The source names no rank. */
  enum None implements Rank {
    INSTANCE;

    @Override
    public String toString() {
      return "";
    }
  }

  /** The source has already reduced over the ranks. */
  record Reduced(Reduce by) implements Rank {
    @Override
    public String toString() {
      return by.toString();
    }
  }

  static Rank none() {
    return None.INSTANCE;
  }

  static Rank of(int number) {
    return new One(number);
  }

  static Rank of(Reduce by) {
    return new Reduced(by);
  }

  default boolean is(Reduce by) {
    return this instanceof Reduced reduced && reduced.by() == by;
  }

  /** The reverse of {@code toString}. A spreadsheet's {@code 3.0} is rank 3. */
  static Optional<Rank> parse(String text) {
    String rank = text.strip().toLowerCase(Locale.ROOT);
    if (rank.isEmpty()) {
      return Optional.of(none());
    }
    if (Character.isDigit(rank.charAt(0))) {
      return rank.matches("\\d{1,7}([.,]0+)?")
          ? Optional.of(of(Integer.parseInt(rank.replaceFirst("[.,].*", ""))))
          : Optional.empty();
    }
    return Arrays.stream(Reduce.values())
        .filter(reduce -> reduce.toString().equals(rank))
        .map(Rank::of)
        .findFirst();
  }
}
