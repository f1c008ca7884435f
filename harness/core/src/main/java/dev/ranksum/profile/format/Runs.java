package dev.ranksum.profile.format;

import dev.ranksum.model.metric.Labels;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps apart the runs of a program that one launch holds. No output shows every parameter, so two
 * runs that look alike are still no repeats of each other.
 */
public final class Runs {
  private final Map<Labels, Integer> counts = new HashMap<>();

  /** The labels of a run with these parameters: from the second such run, with its number. */
  public Labels next(Labels parameters) {
    int number = counts.merge(parameters, 1, Integer::sum);
    return number == 1 ? parameters : parameters.with("run", number);
  }
}
