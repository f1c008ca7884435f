package dev.ranksum.engine;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.run.Observer;
import dev.ranksum.run.Run;
import dev.ranksum.run.plan.Gating;
import dev.ranksum.run.plan.Plan;
import java.io.IOException;
import java.util.List;
import org.junit.platform.engine.EngineExecutionListener;
import org.junit.platform.engine.TestDescriptor;
import org.junit.platform.engine.TestExecutionResult;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/**
 * Walks the tree of tests. Reports are written here and not in a listener, whose exceptions the
 * platform only logs.
 */
record TreeWalk(EngineExecutionListener listener, Observer observer) {
  void execute(TestDescriptor root) {
    listener.executionStarted(root);
    TestExecutionResult outcome =
        root instanceof RunDescriptor tree && !tree.getChildren().isEmpty()
            ? run(tree)
            : TestExecutionResult.successful();
    root.getChildren().stream()
        .filter(TestDescriptor::isTest)
        .forEach(
            standIn -> {
              listener.executionStarted(standIn);
              listener.executionFinished(standIn, outcome);
            });
    listener.executionFinished(root, outcome);
  }

  private TestExecutionResult run(RunDescriptor tree) {
    Plan plan = tree.plan();
    try (Run run = new Run(plan, observer)) {
      for (TestDescriptor scenario :
          tree.getChildren().stream().filter(TestDescriptor::isContainer).toList()) {
        listener.executionStarted(scenario);
        for (TestDescriptor test : scenario.getChildren()) {
          listener.executionStarted(test);
          listener.executionFinished(
              test,
              outcome(
                  run.execute(((RunDescriptor.CaseDescriptor) test).wanted),
                  plan.options().gating()));
        }
        listener.executionFinished(scenario, TestExecutionResult.successful());
      }
      List<Problem> problems = run.finish().problemsOfNoCase();
      return problems.isEmpty()
          ? TestExecutionResult.successful()
          : TestExecutionResult.failed(
              new AssertionFailedError(
                  problems.stream().map(Problem::message).collect(joining("\n"))));
    } catch (IOException | RuntimeException | OutOfMemoryError e) {
      return TestExecutionResult.failed(e);
    }
  }

  private static TestExecutionResult outcome(CaseResult result, Gating gating) {
    String message = result.verdict() + ": " + result.message();
    if (result.verdict() == Verdict.FAILED) {
      return TestExecutionResult.failed(new CaseFailure(message));
    }
    if (result.verdict().isRed() || gating.objection(result).isPresent()) {
      return TestExecutionResult.failed(new AssertionFailedError(message));
    }
    boolean open = result.verdict() == Verdict.SKIPPED || result.verdict() == Verdict.INCONCLUSIVE;
    return open
        ? TestExecutionResult.aborted(new TestAbortedException(message))
        : TestExecutionResult.successful();
  }
}
