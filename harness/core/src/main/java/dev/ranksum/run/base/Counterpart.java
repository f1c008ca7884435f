package dev.ranksum.run.base;

import dev.ranksum.model.spec.Case;
import java.util.List;

/**
 * A case as another revision runs it.
 *
 * @param borrowed what it takes from the work tree, in which no change can therefore show
 */
public record Counterpart(Case theirs, List<String> borrowed) {}
