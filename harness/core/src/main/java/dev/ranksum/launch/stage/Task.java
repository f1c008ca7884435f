package dev.ranksum.launch.stage;

import dev.ranksum.launch.Launch;
import dev.ranksum.launch.Step;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.util.List;

/**
 * Something to launch in a work folder.
 *
 * @param outsideImage whether the step enters the case's image by itself, once for each rank
 * @param files those that are read afterwards
 * @param times how often it is launched at most
 * @param dispensable whether no verdict needs it, so that a job asks for no time for it
 */
public record Task(
    Step step, boolean outsideImage, List<Glob> files, int times, boolean dispensable) {
  public Task(Step step, boolean outsideImage, List<Glob> files, int times) {
    this(step, outsideImage, files, times, false);
  }

  public Task asDispensable(boolean whether) {
    return new Task(step, outsideImage, files, times, whether);
  }

  /** Launches the tasks of one folder, each from the folder's fixed state. */
  public interface Launcher {
    Launch launch(Task task) throws IOException;
  }
}
