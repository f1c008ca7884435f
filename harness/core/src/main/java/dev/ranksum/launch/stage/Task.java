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
 */
public record Task(Step step, boolean outsideImage, List<Glob> files, int times) {
  /** Launches the tasks of one folder, each from the folder's fixed state. */
  public interface Launcher {
    Launch launch(Task task) throws IOException;
  }
}
