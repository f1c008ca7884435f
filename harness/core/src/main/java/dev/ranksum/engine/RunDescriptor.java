package dev.ranksum.engine;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.spec.Case;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.engine.support.descriptor.FileSource;

/**
 * The tree of tests: scenarios with their cases, or where there is none, one test that says why.
 */
final class RunDescriptor extends EngineDescriptor {
  private final Plan plan;

  RunDescriptor(UniqueId id, Plan plan, List<UniqueId> selected) {
    super(id, "Ranksum");
    this.plan = plan;
    Map<String, TestDescriptor> scenarios = new HashMap<>();
    for (Case wanted : plan.selected()) {
      UniqueId scenarioId = id.append("scenario", wanted.id().scenario());
      UniqueId caseId = scenarioId.append("case", wanted.id().toString());
      if (selected.isEmpty() || selected.stream().anyMatch(caseId::hasPrefix)) {
        FileSource source =
            FileSource.from(plan.options().project().root().resolve(wanted.file()).toFile());
        TestDescriptor scenario =
            scenarios.computeIfAbsent(
                wanted.id().scenario(), name -> new Node(scenarioId, name, source, Type.CONTAINER));
        addChild(scenario);
        scenario.addChild(new CaseDescriptor(caseId, wanted, source));
      }
    }
    // The platform drops an engine that has no test, and a run with no case must still fail.
    if (scenarios.isEmpty()) {
      addChild(new Node(id.append("run", "scenarios"), "scenarios", null, Type.TEST));
    }
  }

  static boolean isOurs(UniqueId id) {
    return id.getSegments().stream()
        .anyMatch(
            segment ->
                segment.getType().equals("engine") && segment.getValue().equals(RanksumEngine.ID));
  }

  /** The plan for the cases that the platform's filters have left. */
  Plan plan() {
    return plan.narrowedTo(
        getDescendants().stream()
            .flatMap(
                node ->
                    node instanceof CaseDescriptor test ? Stream.of(test.wanted) : Stream.empty())
            .toList());
  }

  private static class Node extends AbstractTestDescriptor {
    private final Type type;

    Node(UniqueId id, String name, @Nullable FileSource source, Type type) {
      super(id, name.isBlank() ? Words.quoted(name) : name, source);
      this.type = type;
    }

    @Override
    public Type getType() {
      return type;
    }
  }

  static final class CaseDescriptor extends Node {
    final Case wanted;

    CaseDescriptor(UniqueId id, Case wanted, FileSource source) {
      super(id, wanted.id().toString(), source, Type.TEST);
      this.wanted = wanted;
    }

    @Override
    public Set<TestTag> getTags() {
      return wanted.tags().stream().filter(TestTag::isValid).map(TestTag::create).collect(toSet());
    }
  }
}
