package dev.ranksum.bisect.search;

import dev.ranksum.text.Words;
import java.util.List;

/**
 * A loss, and where it came in.
 *
 * @param suspects the commits that are not cleared, oldest first
 * @param evidence the confirmation that {@code to} is worse than {@code from}
 */
public record Step(Shape shape, String from, String to, List<String> suspects, Reading evidence) {
  public enum Shape {
    /** One commit is worse than its parent. */
    COMMIT,
    /** Commits that cannot be measured hide the culprit. */
    HIDDEN,
    /** The commits are worse together, and none was shown to be so alone. */
    GRADUAL;

    @Override
    public String toString() {
      return Words.of(this);
    }
  }

  static Step among(List<String> suspects, String from, String to, Reading evidence) {
    return new Step(
        suspects.size() == 1 ? Shape.COMMIT : Shape.HIDDEN, from, to, suspects, evidence);
  }
}
