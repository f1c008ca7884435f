package dev.ranksum.run.base;

import dev.ranksum.model.spec.Case;
import java.util.List;

/**
 * A case as the base runs it.
 *
 * @param borrowed what it takes from the work tree. A change in that cannot be seen
 * @param programs those of the borrowed files that its command starts
 */
public record BaseCase(Case theirs, List<String> borrowed, List<String> programs) {
  /** One that borrows nothing. */
  public BaseCase(Case theirs) {
    this(theirs, List.of(), List.of());
  }

  /** The same, whose output other collectors read. */
  public BaseCase readBy(List<Case.Collect> collectors) {
    return new BaseCase(theirs.readBy(collectors), borrowed, programs);
  }
}
