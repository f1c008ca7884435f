package dev.ranksum.experiment.side;

import dev.ranksum.bisect.start.Request;
import dev.ranksum.collect.Formats;
import dev.ranksum.experiment.share.Pinning;
import dev.ranksum.instrument.registry.Instruments;
import dev.ranksum.launch.Launch;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.Step;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.RuntimeName;
import dev.ranksum.model.spec.SuiteTest;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.suite.TestEnding;
import dev.ranksum.suite.TestScript;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For a test of a suite, which passes by its runner's criterion. */
final class TestRules implements LaunchRules {
  /**
   * How much longer than {@code count_up_to} a launch may take under an instrument that slows it
   * down.
   */
  private static final int SLOWDOWN = 200;

  /** For the script's own work, and for ending each test that is late. */
  private static final Duration MARGIN = Duration.ofMinutes(1);

  private final Case wanted;
  private final TestScript script;

  TestRules(CaseSteps steps, SuiteTest test) {
    wanted = steps.wanted();
    // Each container has a copy of the build, and jobs run at the same time.
    String sharing =
        wanted.site().runtime().equals(RuntimeName.CONTAINER)
            ? ""
            : Runtimes.needsJob(wanted) ? "1" : "${" + Pinning.SIDE_BY_SIDE + ":-}";
    script = new TestScript(wanted, test, steps.folders(), sharing);
  }

  @Override
  public Task task(Request request, @Nullable MpiLauncher launcher) {
    Duration timeout = timeout(request.slowed());
    // An instrument writes to the case's folder by itself.
    List<Glob> written =
        Stream.concat(
                wanted.collect().stream()
                    .filter(collect -> Instruments.named(collect.format()).isEmpty())
                    .flatMap(collect -> Formats.configure(collect).files().stream()),
                wanted.checks().stream().flatMap(check -> check.files().stream()))
            .toList();
    Step step =
        new Step(
            wanted.site().setup(),
            script.launch(request.start().text(), timeout, written),
            request.steps().environment(launcher),
            wanted.longestLaunch().minus(wanted.timeout()).plus(timeout).plus(MARGIN));
    return new Task(
        step,
        request.start().outsideImage(),
        Stream.concat(request.files().stream(), Stream.of(TestEnding.FILES, Step.CUT_OFF)).toList(),
        request.times());
  }

  private Duration timeout(boolean slowed) {
    Duration longer = wanted.suite().orElseThrow().countUpTo().multipliedBy(SLOWDOWN);
    return slowed
        ? Collections.max(List.of(wanted.timeout(), wanted.schedule().timeout(), longer))
        : wanted.timeout();
  }

  @Override
  public List<Case.Input> additions(Path scratch) throws IOException {
    Optional<String> text = script.companions();
    return text.isEmpty()
        ? List.of()
        : List.of(
            new Case.Input(
                Files.writeString(
                    Files.createDirectories(scratch).resolve(TestScript.COMPANIONS), text.get()),
                TestScript.COMPANIONS));
  }

  @Override
  public void requirePass(Launch launch, FailureCause cause, boolean slowed, String what)
      throws IOException {
    cause.requireNoDeadlock("the test");
    if (!launch.outcome().succeeded()) {
      LaunchRules.failingAs(
          LaunchFailure.Ending.STOPPED, () -> cause.requireSuccess(what, timeout(slowed)));
    }
    new TestEnding(script, launch).requirePass(() -> cause.timedOut(timeout(slowed)), cause::text);
  }

  @Override
  public void requireNoWrongAnswer(Launch launch) throws IOException {
    new TestEnding(script, launch).requireNoMarkOfFailure();
  }

  @Override
  public List<Sample> samples() {
    return List.of(Sample.passedTest());
  }
}
