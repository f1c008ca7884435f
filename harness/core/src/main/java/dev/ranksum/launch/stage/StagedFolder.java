package dev.ranksum.launch.stage;

import dev.ranksum.launch.Outcome;
import dev.ranksum.launch.Step;
import java.io.IOException;

/** A work folder that holds the case's inputs. */
public final class StagedFolder {
  /** Runs a step in the work folder. */
  public interface Runner {
    Outcome run(Step step) throws IOException;
  }

  /** Looks at how a build ended, and throws {@code CaseFailure} if the case cannot go on. */
  public interface Check {
    void accept(Outcome outcome) throws IOException;
  }

  private final Runner runner;
  private final BuiltFolder next;

  public StagedFolder(Runner runner, BuiltFolder next) {
    this.runner = runner;
    this.next = next;
  }

  /** Runs the case's own build. */
  public BuiltFolder build(Step step, Check check) throws IOException {
    check.accept(runner.run(step));
    return next;
  }

  /** For a case that has no build of its own. */
  public BuiltFolder withoutBuild() {
    return next;
  }
}
