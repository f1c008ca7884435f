package dev.ranksum.launch.stage;

import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Step;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Something to launch in a work folder.
 *
 * @param after follows the step if that succeeds, in the same folder; what it prints is added to
 *     the step's output
 * @param outsideImage whether the step enters the case's image by itself, once for each rank
 * @param files those that are read afterwards
 * @param times how often it is launched at most
 * @param dispensable whether no verdict needs it, so that a job asks for no time for it
 */
public record Task(
    Step step,
    Optional<Step> after,
    boolean outsideImage,
    List<Glob> files,
    int times,
    boolean dispensable) {
  public Task(Step step, boolean outsideImage, List<Glob> files, int times) {
    this(step, Optional.empty(), outsideImage, files, times, false);
  }

  public Task asDispensable(boolean whether) {
    return new Task(step, after, outsideImage, files, times, whether);
  }

  /** The same task with more variables. Its own keep their values. */
  public Task withDefaults(Map<String, String> env) {
    return new Task(
        step.withDefaults(env),
        after.map(next -> next.withDefaults(env)),
        outsideImage,
        files,
        times,
        dispensable);
  }

  /** Launches the tasks of one folder, each from the folder's fixed state. */
  public interface Launcher {
    Launch launch(Task task) throws IOException;
  }
}
