package dev.ranksum.engine;

import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.run.plan.Gating;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.text.Words;
import java.io.Closeable;
import java.io.IOException;
import java.lang.reflect.Type;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.engine.support.descriptor.FileSource;
import org.junit.platform.engine.support.hierarchical.Node;

/** The root of the tests: scenarios with their cases, with one run around them all. */
final class RunDescriptor extends EngineDescriptor implements Node<EngineContext> {
  static final String NAME = "Ranksum";

  private final Plan plan;

  RunDescriptor(UniqueId id, Plan plan, List<UniqueId> selected) {
    super(id, NAME);
    this.plan = plan;
    Gating gating = plan.options().values().gating();
    Map<String, TestDescriptor> scenarios = new HashMap<>();
    for (Case wanted : plan.selected()) {
      UniqueId scenarioId = id.append("scenario", wanted.id().scenario());
      UniqueId caseId = scenarioId.append("case", wanted.id().toString());
      FileSource source =
          FileSource.from(plan.options().project().root().resolve(wanted.file()).toFile());
      TestDescriptor test =
          wanted.awaitsListing()
              ? new SuiteDescriptor(
                  scenarioId.append("suite", wanted.id().toString()),
                  wanted,
                  gating,
                  selected,
                  source)
              : new CaseDescriptor(caseId, wanted, gating, source);
      if (test instanceof SuiteDescriptor suite
          ? suite.asksFor(wanted)
          : selected.isEmpty() || selected.stream().anyMatch(caseId::hasPrefix)) {
        TestDescriptor scenario =
            scenarios.computeIfAbsent(
                wanted.id().scenario(), name -> new ScenarioDescriptor(scenarioId, name, source));
        addChild(scenario);
        scenario.addChild(test);
      }
    }
    if (scenarios.isEmpty()) {
      addChild(new NoCaseDescriptor(id.append("run", "scenarios")));
    }
  }

  /** The platform refuses a blank name, which a scenario may have. */
  static String displayName(String name) {
    return name.isBlank() ? Words.quoted(name) : name;
  }

  @Override
  public void around(EngineContext context, Invocation<EngineContext> tests) throws Exception {
    if (getChildren().isEmpty()) {
      return;
    }
    Closeable run = context.open(plan.narrowedTo(remainingCases()));
    try (run) {
      tests.invoke(context);
      context.finish();
    }
  }

  /** The cases that the platform's filters have left. */
  private Predicate<Case> remainingCases() {
    Map<CaseId, Predicate<Case>> left = new HashMap<>();
    for (TestDescriptor descendant : getDescendants()) {
      if (descendant instanceof CaseDescriptor test) {
        left.put(test.wanted().id(), any -> true);
      } else if (descendant instanceof SuiteDescriptor tests) {
        left.put(tests.suite().id(), tests::asksFor);
      }
    }
    return wanted -> left.getOrDefault(wanted.id().withoutTest(), any -> false).test(wanted);
  }

  private static final class ScenarioDescriptor extends AbstractTestDescriptor {
    ScenarioDescriptor(UniqueId id, String name, TestSource source) {
      super(id, displayName(name), source);
    }

    @Override
    public Type getType() {
      return Type.CONTAINER;
    }
  }

  /** Fails with the reason why no case runs. A suite would drop an engine that has no test. */
  private static final class NoCaseDescriptor extends AbstractTestDescriptor
      implements Node<EngineContext> {
    NoCaseDescriptor(UniqueId id) {
      super(id, "scenarios");
    }

    @Override
    public Type getType() {
      return Type.TEST;
    }

    @Override
    public EngineContext execute(EngineContext context, DynamicTestExecutor unused)
        throws IOException {
      context.finish();
      return context;
    }
  }
}
