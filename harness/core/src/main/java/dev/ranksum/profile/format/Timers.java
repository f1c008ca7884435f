package dev.ranksum.profile.format;

import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Role;

/** The roles of times whose regions the user has named, so that only the name can tell. */
public final class Timers {
  private Timers() {}

  /**
   * A region's time is the main loop's if the region is called {@code loop}, and the whole job's if
   * {@code job}. Other measures stay as they are.
   */
  public static Measure withRoleOf(String region, Measure measure) {
    if (measure.role() != Role.TIME) {
      return measure;
    }
    return switch (region) {
      case "loop" -> measure.as(Role.LOOP_TIME);
      case "job" -> measure.as(Role.JOB_TIME);
      default -> measure;
    };
  }
}
