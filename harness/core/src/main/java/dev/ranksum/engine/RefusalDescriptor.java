package dev.ranksum.engine;

import java.lang.reflect.Type;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.AbstractTestDescriptor;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.engine.support.hierarchical.Node;

/**
 * The root in place of a run whose parameters cannot be read. Its one test fails with the reason,
 * where an exception in discovery would stop the tests of every engine.
 */
final class RefusalDescriptor extends EngineDescriptor {
  RefusalDescriptor(UniqueId id, String reason) {
    super(id, RunDescriptor.NAME);
    addChild(new Reason(id.append("run", "parameters"), reason));
  }

  private static final class Reason extends AbstractTestDescriptor implements Node<EngineContext> {
    private final String message;

    Reason(UniqueId id, String message) {
      super(id, "parameters");
      this.message = message;
    }

    @Override
    public Type getType() {
      return Type.TEST;
    }

    @Override
    public EngineContext execute(EngineContext context, DynamicTestExecutor unused) {
      throw EngineContext.failure(message);
    }
  }
}
