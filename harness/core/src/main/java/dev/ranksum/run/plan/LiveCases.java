package dev.ranksum.run.plan;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.Project;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.publish.Destination;
import dev.ranksum.scenario.Overrides;
import dev.ranksum.scenario.ScenarioLoader;
import dev.ranksum.text.FileName;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether a baseline's file name is that of a case. A testbed can have a matrix of its own,
 * so an unknown name is first looked for among the cases of every testbed.
 */
public final class LiveCases implements Predicate<String> {
  private final Project project;
  private final Set<String> names = new HashSet<>();
  private boolean searched;
  private boolean uncertain;

  public LiveCases(Project project, List<Case> known) {
    this.project = project;
    add(known);
  }

  /** While a scenario is broken, any file could be its baseline. */
  @Override
  public boolean test(String fileName) {
    if (!names.contains(fileName) && !searched) {
      searched = true;
      search(null);
      ScenarioLoader.testbeds(project).forEach(this::search);
    }
    return uncertain || names.contains(fileName);
  }

  private void search(@Nullable String testbed) {
    Overrides overrides = new Overrides(Defaults.RUNTIME, testbed, null, Map.of());
    Plan plan =
        Plan.of(
            new RunOptions(
                project,
                List.of(),
                List.of(),
                List.of(),
                overrides,
                Gating.USUAL,
                Timing.USUAL,
                Destination.USUAL,
                Invocation.NONE));
    uncertain |=
        !plan.problems().isEmpty() && testbed == null && ScenarioLoader.testbeds(project).isEmpty();
    add(plan.all());
  }

  private void add(List<Case> cases) {
    cases.forEach(wanted -> names.add(FileName.of(wanted.id().toString())));
  }
}
