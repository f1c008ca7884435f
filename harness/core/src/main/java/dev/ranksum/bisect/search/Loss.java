package dev.ranksum.bisect.search;

import dev.ranksum.text.Words;
import java.util.List;
import java.util.Optional;

/**
 * A loss, and where it came in.
 *
 * @param suspects the commits that are not cleared, oldest first
 * @param evidence the confirmation that {@code to} is worse than {@code from}
 * @param merge the commit that brought it into the main line, if it lies on a branch
 */
public record Loss(
    Shape shape,
    String from,
    String to,
    List<String> suspects,
    Reading evidence,
    Optional<String> merge) {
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

  Loss(Shape shape, String from, String to, List<String> suspects, Reading evidence) {
    this(shape, from, to, suspects, evidence, Optional.empty());
  }

  Loss mergedBy(String commit) {
    return new Loss(shape, from, to, suspects, evidence, Optional.of(commit));
  }

  static Loss among(List<String> suspects, String from, String to, Reading evidence) {
    return new Loss(
        suspects.size() == 1 ? Shape.COMMIT : Shape.HIDDEN, from, to, suspects, evidence);
  }
}
