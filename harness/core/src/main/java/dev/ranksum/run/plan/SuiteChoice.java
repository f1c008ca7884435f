package dev.ranksum.run.plan;

import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.text.Glob;
import java.util.List;

/** Tells whether a run may choose any test of a suite, which is then built to list them. */
final class SuiteChoice {
  private SuiteChoice() {}

  /**
   * For a suite that the filters and tags do not choose as a whole. They may still name its tests
   * or their labels.
   */
  static boolean mayChooseTests(RunOptions options, Case suite, List<Case> all) {
    if (!suite.awaitsListing()) {
      return false;
    }
    List<Glob> filters = options.filters();
    List<Glob> excluded = options.values().all(OptionTable.EXCLUDE);
    List<String> tags = options.values().all(OptionTable.TAG);
    return (excluded.isEmpty() || !CaseId.isSelected(suite.id().toString(), excluded))
        && suite.tags().stream().noneMatch(tag -> tags.contains("!" + tag))
        && (filters.isEmpty()
            ? tags.stream().anyMatch(tag -> !tag.startsWith("!"))
            : filters.stream().anyMatch(filter -> mayMatch(filter, suite, all)));
  }

  /** A filter that begins with the whole name of another scenario means that one. */
  private static boolean mayMatch(Glob filter, Case suite, List<Case> all) {
    String scenario = CaseId.scenarioOf(filter.text());
    return scenario.equals(suite.id().scenario())
        || all.stream().noneMatch(other -> other.id().scenario().equals(scenario));
  }
}
