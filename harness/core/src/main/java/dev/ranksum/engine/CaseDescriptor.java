package dev.ranksum.engine;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.plan.Gating;
import java.lang.reflect.Type;
import java.util.Set;
import org.junit.platform.engine.TestSource;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.hierarchical.Node;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** A case as a test: a red verdict fails it, and a case that was not judged aborts it. */
final class CaseDescriptor extends AbstractTestDescriptor implements Node<EngineContext> {
  private final Case wanted;
  private final Gating gating;

  CaseDescriptor(UniqueId id, Case wanted, Gating gating, TestSource source) {
    super(id, RunDescriptor.displayName(wanted.id().toString()), source);
    this.wanted = wanted;
    this.gating = gating;
  }

  Case wanted() {
    return wanted;
  }

  @Override
  public Type getType() {
    return Type.TEST;
  }

  @Override
  public Set<TestTag> getTags() {
    return wanted.tags().stream().filter(TestTag::isValid).map(TestTag::create).collect(toSet());
  }

  @Override
  public SkipResult shouldBeSkipped(EngineContext context) {
    return context.hasBrokenDown()
        ? SkipResult.skip("the run broke down in an earlier case")
        : SkipResult.doNotSkip();
  }

  @Override
  public EngineContext execute(EngineContext context, DynamicTestExecutor unused) {
    CaseResult result = context.execute(wanted);
    String message = result.verdict() + ": " + result.message();
    if (result.verdict() == Verdict.FAILED) {
      throw new CaseFailure(message);
    }
    if (result.verdict().isRed() || gating.objection(result).isPresent()) {
      throw new AssertionFailedError(message);
    }
    if (result.verdict() == Verdict.SKIPPED || result.verdict() == Verdict.INCONCLUSIVE) {
      throw new TestAbortedException(message);
    }
    return context;
  }
}
