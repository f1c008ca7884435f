package dev.ranksum.engine;

import java.lang.reflect.Type;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.engine.support.hierarchical.Node;

/**
 * The root in place of a run whose parameters cannot be read, or leave nothing to run. Its one test
 * ends with the reason, where an exception in discovery would stop the tests of every engine.
 */
final class RefusalDescriptor extends EngineDescriptor {
  RefusalDescriptor(UniqueId id, Throwable reason) {
    super(id, RunDescriptor.NAME);
    addChild(new Reason(id.append("run", "parameters"), reason));
  }

  private static final class Reason extends AbstractTestDescriptor implements Node<EngineContext> {
    private final Throwable reason;

    Reason(UniqueId id, Throwable reason) {
      super(id, "parameters");
      this.reason = reason;
    }

    @Override
    public Type getType() {
      return Type.TEST;
    }

    @Override
    public EngineContext execute(EngineContext context, DynamicTestExecutor unused)
        throws Exception {
      if (reason instanceof Error failure) {
        throw failure;
      }
      throw (Exception) reason;
    }
  }
}
