package dev.ranksum.model.review;

import dev.ranksum.model.baseline.Provenance;
import java.util.List;
import java.util.Optional;

/**
 * What differs between a red case and the reference that it was held to.
 *
 * @param commits empty where git does not know the reference's commit
 * @param files those that the case is built from or reads, and that differ
 * @param recipe with the tools
 */
public record Since(
    boolean ofBaseline,
    Optional<Commits> commits,
    List<String> files,
    List<Provenance.Difference> recipe) {
  /**
   * The commits after one, up to the one that ran.
   *
   * @param uncommitted whether the work tree has further changes
   */
  public record Commits(String from, String to, int count, boolean uncommitted) {}

  public Since {
    files = List.copyOf(files);
    recipe = List.copyOf(recipe);
  }
}
