package dev.ranksum.engine;

import dev.ranksum.model.spec.Case;
import dev.ranksum.run.plan.Gating;
import java.lang.reflect.Type;
import java.util.List;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.hierarchical.Node;

/** A project's own tests. They are registered once the run has built and listed them. */
final class SuiteDescriptor extends AbstractTestDescriptor implements Node<EngineContext> {
  private final Case suite;
  private final Gating gating;
  private final List<UniqueId> selected;

  /** With the ids that are asked for; none if all are. */
  SuiteDescriptor(
      UniqueId id, Case suite, Gating gating, List<UniqueId> selected, TestSource source) {
    super(id, RunDescriptor.displayName(suite.id().toString()), source);
    this.suite = suite;
    this.gating = gating;
    this.selected = selected;
  }

  Case suite() {
    return suite;
  }

  /** Whether the suite, or one of its tests, is asked for. */
  boolean asksFor(Case wanted) {
    return selected.isEmpty()
        || selected.stream()
            .anyMatch(
                id ->
                    idOf(wanted).hasPrefix(id)
                        || (wanted.awaitsListing() && id.hasPrefix(getUniqueId())));
  }

  private UniqueId idOf(Case wanted) {
    return getUniqueId().append("case", wanted.id().toString());
  }

  @Override
  public Type getType() {
    return Type.CONTAINER;
  }

  @Override
  public boolean mayRegisterTests() {
    return true;
  }

  @Override
  public EngineContext execute(EngineContext context, DynamicTestExecutor tests) {
    for (Case wanted : context.casesOf(suite)) {
      TestDescriptor test =
          new CaseDescriptor(idOf(wanted), wanted, gating, getSource().orElseThrow());
      test.setParent(this);
      tests.execute(test);
    }
    return context;
  }
}
