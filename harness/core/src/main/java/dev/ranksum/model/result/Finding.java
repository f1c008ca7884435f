package dev.ranksum.model.result;

import dev.ranksum.model.Location;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One thing that moved, in a sentence.
 *
 * @param count how many things it stands for: one, but for the last of a list that was cut short
 * @param place the line that it blames
 */
public record Finding(Verdict verdict, String text, int count, Optional<Location> place) {

  public Finding(Verdict verdict, String text) {
    this(verdict, text, 1, Optional.empty());
  }

  /** How many things some findings stand for, to say how many are left out. */
  public static int total(Stream<Finding> findings) {
    return findings.mapToInt(Finding::count).sum();
  }
}
