package dev.ranksum.engine;

import dev.ranksum.run.Observer;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import java.util.Optional;
import java.util.function.Function;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestEngine;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;

/**
 * Runs scenarios as tests. A suite reaches it with {@code @IncludeEngines("ranksum")} and
 * {@code @SelectDirectories("scenarios")}.
 */
public final class RanksumEngine implements TestEngine {
  public static final String ID = "ranksum";

  private final Function<EngineDiscoveryRequest, Optional<RunOptions>> options;
  private final Observer observer;

  /** The engine as the platform finds it, which takes its options from the request. */
  public RanksumEngine() {
    options = RequestedOptions::of;
    observer = Observer.SILENT;
  }

  /** The engine as the command line starts it. */
  public RanksumEngine(RunOptions options, Observer observer) {
    this.options = request -> Optional.of(options);
    this.observer = observer;
  }

  @Override
  public String getId() {
    return ID;
  }

  @Override
  public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
    return options
        .apply(request)
        .<TestDescriptor>map(
            wanted ->
                new RunDescriptor(id, Plan.of(wanted), RequestedOptions.selectedIds(request, id)))
        .orElseGet(() -> new EngineDescriptor(id, "Ranksum"));
  }

  @Override
  public void execute(ExecutionRequest request) {
    new TreeWalk(request.getEngineExecutionListener(), observer)
        .execute(request.getRootTestDescriptor());
  }
}
