package dev.ranksum.bisect.search;

import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * What a search found.
 *
 * @param ends the bad end against the good one; empty if they were not compared
 * @param steps the losses that last, oldest first
 * @param undone losses that a later commit took back
 * @param unusable why each commit that was stepped over could not be measured
 */
public record Trail(
    Optional<Reading> ends,
    List<Loss> steps,
    List<Loss> undone,
    List<Doubt> doubts,
    Map<String, String> unusable) {
  /** Of a search that had no reason to start. */
  public static final Trail NOTHING =
      new Trail(Optional.empty(), List.of(), List.of(), List.of(), Map.of());

  /** Whether the bad end was shown to be worse. */
  public boolean endsDiffer() {
    return ends.filter(Reading::isWorse).isPresent();
  }

  /** The commit to blame first, if that is one commit. */
  public Optional<String> firstBad() {
    return steps.stream()
        .findFirst()
        .filter(step -> step.shape() == Loss.Shape.COMMIT)
        .map(Loss::to);
  }
}
