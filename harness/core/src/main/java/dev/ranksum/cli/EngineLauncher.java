package dev.ranksum.cli;

import dev.ranksum.cli.terminal.Progress;
import dev.ranksum.engine.DiscoveryRequests;
import dev.ranksum.engine.RanksumEngine;
import dev.ranksum.model.ExitCode;
import dev.ranksum.run.plan.RunOptions;
import java.io.IOException;
import java.util.Optional;
import java.util.logging.Level;
import java.util.logging.Logger;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherFactory;

/** Hands a run to the JUnit Platform, as an IDE does. */
final class EngineLauncher implements TestExecutionListener {
  /**
   * The platform logs each discovery issue, which the terminal shows already. A logger keeps its
   * level only while something refers to it.
   */
  private static final Logger ISSUE_LOG =
      Logger.getLogger("org.junit.platform.launcher.core.DiscoveryIssueNotifier");

  private @Nullable Throwable failure;

  private EngineLauncher() {}

  /** Returns the exit code of a run that got as far as its reports, or throws what stopped it. */
  static ExitCode launch(RunOptions request, Progress progress) throws IOException {
    ISSUE_LOG.setLevel(Level.OFF);
    LauncherConfig config =
        LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new RanksumEngine(progress))
            .build();
    EngineLauncher listener = new EngineLauncher();
    LauncherFactory.create(config).execute(DiscoveryRequests.write(request), listener);
    Optional<ExitCode> exitCode = progress.exitCode();
    if (exitCode.isPresent()) {
      return exitCode.get();
    }
    Throwable cause = listener.failure;
    if (cause instanceof IOException io) {
      throw io;
    }
    if (cause instanceof Error error) {
      throw error;
    }
    throw cause instanceof RuntimeException unchecked
        ? unchecked
        : new IllegalStateException("the engine gave no results", cause);
  }

  /** Keeps the failure of the whole run, which is the test that has no parent. */
  @Override
  public void executionFinished(TestIdentifier test, TestExecutionResult result) {
    if (test.getParentId().isEmpty()) {
      failure = result.getThrowable().orElse(null);
    }
  }
}
