package dev.ranksum.run.plan;

import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.scenario.ScenarioLoader;
import java.util.Collections;
import java.util.List;

/** Which cases a run's filters and tags choose. */
public final class CaseFilter {
  private CaseFilter() {}

  /** Among the cases of any revision, by that revision's own optional tags. */
  public static List<Case> of(RunOptions options, ScenarioLoader.Loaded loaded) {
    return loaded.cases().stream()
        .filter(
            wanted ->
                CaseId.isSelected(wanted.id().toString(), options.filters())
                    && hasTags(wanted, options.tags()))
        .filter(
            wanted ->
                !options.isUnfiltered()
                    || Collections.disjoint(wanted.tags(), loaded.optionalTags()))
        .toList();
  }

  /**
   * A case needs one of the plain tags, if any is given, and none of those that start with {@code
   * !}.
   */
  private static boolean hasTags(Case wanted, List<String> tags) {
    List<String> plain = tags.stream().filter(tag -> !tag.startsWith("!")).toList();
    return (plain.isEmpty() || plain.stream().anyMatch(wanted.tags()::contains))
        && wanted.tags().stream().noneMatch(tag -> tags.contains("!" + tag));
  }
}
