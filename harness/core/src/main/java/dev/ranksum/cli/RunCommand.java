package dev.ranksum.cli;

import dev.ranksum.engine.RanksumEngine;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.InputException;
import dev.ranksum.model.metric.Band;
import dev.ranksum.run.detach.Journal;
import dev.ranksum.run.plan.Invocation;
import dev.ranksum.run.plan.Plan;
import dev.ranksum.run.plan.RunOptions;
import dev.ranksum.run.plan.Timing;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherConfig;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description = "Run scenarios, judge them against their baselines, and write the reports.",
    footer = {
      "  ranksum run",
      "  ranksum run scenarios/heat --runtime container",
      "  ranksum run --filter 'heat[*ranks=4]' --gate exact,result",
      "  ranksum run --against origin/main --fail-on skipped",
      "  ranksum run --testbed cluster --detach"
    })
final class RunCommand extends Subcommand {
  @Parameters(paramLabel = "PATH", description = Selection.PATHS)
  private List<Path> paths = List.of();

  @Mixin Selection selection;
  @Mixin Judging judging;

  @Option(names = "--dry-run", description = "Check the scenarios and print what would run.")
  private boolean dryRun;

  @Option(
      names = "--against",
      paramLabel = "REF-OR-DIR",
      description =
          "Judge timings against another revision, run in turns with this one. It needs no baseline.")
  private @Nullable String against;

  @Option(
      names = "--no-confirm",
      description =
          "Do not settle a suspected slowdown by running the approved code beside this one.")
  private boolean noConfirm;

  @Option(
      names = "--false-alarm-rate",
      paramLabel = "PERCENT",
      description = "How often an unchanged run may go red. Default: 1%%.")
  private @Nullable String falseAlarmRate;

  @Option(
      names = "--detach",
      description =
          "Go on in the background, also after this shell is closed. \"resume\" gives the verdict.")
  private boolean detach;

  @Option(
      names = Journal.WORKER_OPTION,
      hidden = true,
      description = "Carry out this detached run.")
  private @Nullable String detachedAs;

  private Timing timing() {
    return new Timing(
        against,
        !noConfirm,
        falseAlarmRate == null
            ? null
            : Band.parseRate(falseAlarmRate)
                .orElseThrow(
                    () ->
                        new InputException(
                            "--false-alarm-rate must be a percentage above 0 and up to 20, such as 1%.")));
  }

  @Override
  ExitCode run() throws IOException {
    RunOptions options =
        selection.options(
            this,
            paths,
            judging.gating(),
            timing(),
            judging.destination(ranksum.project()),
            new Invocation(
                spec.root().commandLine().getParseResult().originalArgs(),
                judging.repeatable(),
                detachedAs));
    if (dryRun) {
      return new PlanPrinter(terminal()).print(Plan.of(options), true);
    }
    return detach && detachedAs == null ? detach(options) : execute(options);
  }

  private ExitCode detach(RunOptions options) throws IOException {
    Plan plan = Plan.of(options);
    if (!plan.problems().isEmpty() || plan.selected().isEmpty()) {
      terminal().error("Nothing was started.");
      return new PlanPrinter(terminal()).printFaults(plan, ExitCode.FAILED);
    }
    Journal journal = Journal.create(options);
    journal.keepRunning(Ranksum.class);
    terminal()
        .line(
            "Run "
                + journal.id()
                + " goes on in the background, with "
                + Words.count(plan.selected().size(), "case")
                + ". Nothing is judged yet.");
    terminal().line("For its verdict: " + ranksum.hints().resume());
    return ExitCode.OK;
  }

  private ExitCode execute(RunOptions options) throws IOException {
    Progress progress = new Progress(terminal(), ranksum.hints());
    AtomicReference<@Nullable Throwable> failure = new AtomicReference<>();
    LauncherConfig config =
        LauncherConfig.builder()
            .enableTestEngineAutoRegistration(false)
            .enableTestExecutionListenerAutoRegistration(false)
            .addTestEngines(new RanksumEngine(options, progress))
            .build();
    LauncherFactory.create(config)
        .execute(
            LauncherDiscoveryRequestBuilder.request()
                .enableImplicitConfigurationParameters(false)
                .build(),
            new TestExecutionListener() {
              @Override
              public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                if (test.getParentId().isEmpty()) {
                  failure.set(result.getThrowable().orElse(null));
                }
              }
            });
    Optional<ExitCode> exitCode = progress.exitCode();
    if (exitCode.isPresent()) {
      return exitCode.get();
    }
    Throwable cause = failure.get();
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
}
