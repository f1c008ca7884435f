package dev.ranksum.experiment.side;

import dev.ranksum.launch.Launch;
import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.launch.stage.Task;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.LaunchFailure;
import dev.ranksum.model.spec.Case;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.io.function.IORunnable;
import org.jspecify.annotations.Nullable;

/** How a side's command is launched, and what it takes for a launch to pass. */
interface LaunchRules {
  /**
   * One kind of launch.
   *
   * @param steps with the instruments of that launch
   * @param slowed whether one of them makes the program many times slower
   * @param files those that are read afterwards
   */
  record Request(
      CaseSteps steps, RankStarter.Command start, boolean slowed, List<Glob> files, int times) {}

  Task task(Request request, @Nullable MpiLauncher launcher);

  /** Files that the launches need in the case's folder. */
  default List<Case.Input> additions(Path scratch) throws IOException {
    return List.of();
  }

  /**
   * Fails the case unless the program has ended as it should.
   *
   * @param what names the launch in messages
   */
  void requirePass(Launch launch, FailureCause cause, boolean slowed, String what)
      throws IOException;

  /** Fails the case if a launch that was cut short had given a wrong answer before. */
  default void requireNoWrongAnswer(Launch launch) throws IOException {}

  /** What a launch that has passed gives, beside its profiles. */
  default List<Sample> samples() {
    return List.of();
  }

  /** Runs a check, and takes its failure for one of the program. */
  static void failingAs(LaunchFailure.Ending ending, IORunnable check) throws IOException {
    try {
      check.run();
    } catch (CaseFailure e) {
      throw e instanceof LaunchFailure ? e : new LaunchFailure(ending, e.getMessage());
    }
  }
}
