package dev.ranksum.run.base;

import dev.ranksum.model.spec.Case;
import java.util.List;

/**
 * A case as another revision runs it.
 *
 * @param borrowed what it takes from the work tree, in which no change can therefore show
 * @param programs those of the borrowed files that its command starts
 */
public record Counterpart(Case theirs, List<String> borrowed, List<String> programs) {
  /** One that borrows nothing. */
  public Counterpart(Case theirs) {
    this(theirs, List.of(), List.of());
  }

  /** The same, whose output other collectors read. */
  public Counterpart readBy(List<Case.Collect> collectors) {
    return new Counterpart(theirs.readBy(collectors), borrowed, programs);
  }
}
