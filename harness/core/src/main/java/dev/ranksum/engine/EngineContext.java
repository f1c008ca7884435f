package dev.ranksum.engine;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Problem;
import dev.ranksum.model.spec.Case;
import dev.ranksum.run.Observer;
import dev.ranksum.run.Run;
import dev.ranksum.run.plan.Plan;
import java.io.Closeable;
import java.io.IOException;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.junit.platform.engine.support.hierarchical.EngineExecutionContext;
import org.opentest4j.AssertionFailedError;

/** The run that the tests of one execution share. */
final class EngineContext implements EngineExecutionContext {
  private final Observer observer;
  private @Nullable Run run;
  private @Nullable Throwable breakdown;
  private @Nullable List<Problem> problems;

  EngineContext(Observer observer) {
    this.observer = observer;
  }

  /** Starts the run, which the caller closes. */
  Closeable open(Plan plan) throws IOException {
    run = new Run(plan, observer);
    return run;
  }

  /** The tests of a suite that run; the suite itself if they cannot be listed. */
  List<Case> casesOf(Case suite) {
    return requireNonNull(run).plan().selected().stream()
        .filter(wanted -> wanted.id().withoutTest().equals(suite.id()))
        .toList();
  }

  CaseResult execute(Case wanted) {
    try {
      return requireNonNull(run).execute(wanted);
    } catch (RuntimeException | Error e) {
      breakdown = e;
      throw e;
    }
  }

  /** A case that fails has a result. One that throws shows that the run itself cannot go on. */
  boolean hasBrokenDown() {
    return breakdown != null;
  }

  /**
   * Writes the reports, once, and fails on each problem that no case's test has shown. A listener
   * could not do this: the platform only logs a listener's exceptions.
   */
  void finish() throws IOException {
    if (breakdown instanceof RuntimeException exception) {
      throw exception;
    }
    if (breakdown instanceof Error error) {
      throw error;
    }
    if (problems == null) {
      problems = requireNonNull(run).finish().problemsOfNoCase();
    }
    if (!problems.isEmpty()) {
      throw failure(problems.stream().map(Problem::message).collect(joining("\n")));
    }
  }

  /** Has no stack trace, since the cause is not in Ranksum's code. */
  static AssertionFailedError failure(String message) {
    AssertionFailedError failure = new AssertionFailedError(message);
    failure.setStackTrace(new StackTraceElement[0]);
    return failure;
  }
}
