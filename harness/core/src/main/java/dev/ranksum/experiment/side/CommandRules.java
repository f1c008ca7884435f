package dev.ranksum.experiment.side;

import dev.ranksum.launch.Launch;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.shell.FailedLine;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import java.io.IOException;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For a scenario's own command, which passes by its exit code. */
final class CommandRules implements LaunchRules {
  static final String AFTER = "the step \"after\"";

  private final Case wanted;
  private final Aborts aborts;
  private final int exitCode;

  CommandRules(CaseSteps steps) {
    wanted = steps.wanted();
    exitCode = wanted.expected().exitCode();
    String command = steps.render(wanted.program().text());
    // A program may give its expected code to MPI_Abort, and the launcher must pass that on.
    aborts = exitCode == 0 ? Aborts.of(wanted.program(), command) : new Aborts(false);
  }

  @Override
  public Task task(Request request, @Nullable MpiLauncher launcher) {
    return new Task(
        aborts.madeToShow(request.steps().launch(request.start().text(), launcher)),
        request.steps().after(),
        request.start().outsideImage(),
        request.steps().needsPipes()
            ? Stream.concat(request.files().stream(), Stream.of(Step.CUT_OFF)).toList()
            : request.files(),
        request.times(),
        false);
  }

  @Override
  public void requirePass(Launch launch, FailureCause cause, boolean slowed, String what)
      throws IOException {
    Outcome outcome = launch.outcome();
    cause.requireNoDeadlock(what);
    LaunchRules.failingAs(
        LaunchFailure.Ending.STOPPED,
        () -> {
          requireExitCode(cause, what);
          cause.requireSuccess(what, wanted.timeout());
          aborts.requireNone(cause, what);
          if (wanted.program() instanceof Program.Simulated) {
            Simulation.requireFinished(outcome);
          }
        });
    if (launch.after().isPresent()) {
      LaunchRules.failingAs(
          LaunchFailure.Ending.WRONG,
          () -> new FailureCause(launch.after().get()).requireSuccess(AFTER, wanted.timeout()));
    }
  }

  /**
   * See {@link Step#expecting}. The expected code must not excuse an earlier command, after which
   * the program never ran.
   */
  private void requireExitCode(FailureCause cause, String what) throws IOException {
    Outcome outcome = cause.outcome();
    if (exitCode == 0 || outcome.status() != exitCode || outcome.timedOut() || outcome.flooded()) {
      return;
    }
    if (outcome.failedLine().isEmpty()) {
      throw new CaseFailure(
          what + " ended with exit code 0, and \"exit_code\" asks for " + exitCode + ".");
    }
    FailedLine stop = outcome.failedLine().get();
    if (!stop.inSetup()) {
      throw new CaseFailure(
          what
              + " stopped early"
              + (stop.number() > 0 ? ", at line " + stop.number() : "")
              + ", and \"exit_code\" is for its last command, outside any loop"
              + cause.text());
    }
  }
}
