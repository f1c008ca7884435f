package dev.ranksum.model.result;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One of the parts that a run's cases are split into.
 *
 * @param index from 1
 */
public record Shard(int index, int count) {
  public static final int MOST = 9999;

  private static final Pattern SYNTAX = Pattern.compile("(\\d{1,9})/(\\d{1,9})");

  public Shard {
    if (!exists(index, count)) {
      throw new IllegalArgumentException("there is no shard " + index + "/" + count);
    }
  }

  /** From text such as {@code 2/4}. */
  public static Optional<Shard> parse(String text) {
    Matcher parts = SYNTAX.matcher(text.strip());
    if (!parts.matches()) {
      return Optional.empty();
    }
    int index = Integer.parseInt(parts.group(1));
    int count = Integer.parseInt(parts.group(2));
    return exists(index, count) ? Optional.of(new Shard(index, count)) : Optional.empty();
  }

  private static boolean exists(int index, int count) {
    return index >= 1 && index <= count && count <= MOST;
  }

  @Override
  public String toString() {
    return index + "/" + count;
  }
}
