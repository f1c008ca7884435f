package dev.ranksum.engine;

import dev.ranksum.model.InputException;
import dev.ranksum.run.Observer;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.scenario.Mistake;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.platform.engine.DiscoveryIssue;
import org.junit.platform.engine.EngineDiscoveryRequest;
import org.junit.platform.engine.ExecutionRequest;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.UniqueId;
import org.junit.platform.engine.support.descriptor.EngineDescriptor;
import org.junit.platform.engine.support.descriptor.FileSource;
import org.junit.platform.engine.support.hierarchical.HierarchicalTestEngine;
import org.opentest4j.TestAbortedException;

/**
 * Runs scenarios as tests. A suite reaches it with {@code @IncludeEngines("ranksum")} and
 * {@code @SelectDirectories("scenarios")}.
 */
public final class RanksumEngine extends HierarchicalTestEngine<EngineContext> {
  public static final String ID = "ranksum";

  private final Observer observer;

  /** The engine as the platform finds it. */
  public RanksumEngine() {
    this(Observer.SILENT);
  }

  /** For a caller that shows more of a run than the platform's events tell. */
  public RanksumEngine(Observer observer) {
    this.observer = observer;
  }

  @Override
  public String getId() {
    return ID;
  }

  @Override
  public TestDescriptor discover(EngineDiscoveryRequest request, UniqueId id) {
    Optional<RunOptions> wanted;
    try {
      wanted = DiscoveryRequests.read(request);
    } catch (InputException e) {
      return new RefusalDescriptor(id, EngineContext.failure(e.getMessage()));
    }
    if (wanted.isEmpty()) {
      return new EngineDescriptor(id, RunDescriptor.NAME);
    }
    Optional<String> idle = wanted.get().nothingToRun();
    if (idle.isPresent()) {
      return new RefusalDescriptor(id, new TestAbortedException(idle.get()));
    }
    List<String> unread = DiscoveryRequests.unreadParameters(request.getConfigurationParameters());
    for (String warning : unread) {
      request
          .getDiscoveryListener()
          .issueEncountered(id, DiscoveryIssue.create(DiscoveryIssue.Severity.WARNING, warning));
    }
    Plan plan = Plan.of(wanted.get()).with(List.of(), unread);
    for (Mistake mistake : plan.mistakes()) {
      request.getDiscoveryListener().issueEncountered(id, issue(mistake));
    }
    return new RunDescriptor(id, plan, DiscoveryRequests.selectedIds(request, id));
  }

  @Override
  protected EngineContext createExecutionContext(ExecutionRequest request) {
    return new EngineContext(observer);
  }

  /**
   * A warning, because after an error the platform runs none of the engine's tests, and no report
   * would be written. The mistake still fails the run when it ends.
   */
  private static DiscoveryIssue issue(Mistake mistake) {
    Path file = mistake.file();
    return DiscoveryIssue.builder(DiscoveryIssue.Severity.WARNING, mistake.problem().message())
        .source(file == null ? null : FileSource.from(file.toFile()))
        .build();
  }
}
