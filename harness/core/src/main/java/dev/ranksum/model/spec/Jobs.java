package dev.ranksum.model.spec;

import java.util.Optional;

/**
 * How many cases may run on this machine at once.
 *
 * @param most {@link Integer#MAX_VALUE} where only the cores limit them
 */
public record Jobs(int most) {
  public static final Jobs AUTO = new Jobs(Integer.MAX_VALUE);

  /** Completes the sentence "jobs must be ...". */
  public static final String EXPECTED = "auto, or a whole number from 1";

  public static Optional<Jobs> parse(String text) {
    String word = text.strip();
    if (word.equalsIgnoreCase("auto")) {
      return Optional.of(AUTO);
    }
    return word.matches("[1-9]\\d{0,8}")
        ? Optional.of(new Jobs(Integer.parseInt(word)))
        : Optional.empty();
  }

  public Jobs atMost(Jobs other) {
    return most <= other.most ? this : other;
  }
}
