package dev.ranksum.model.code;

import dev.ranksum.model.path.CriticalPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A metric, split by function and by line.
 *
 * @param routines the leading functions, largest first, each without what it calls
 * @param floor no function that is left out has more than this
 * @param frames the call tree, each frame before its children; empty where it is not known
 * @param defects what the metric counts, if it counts a defect
 * @param course the value over the run, at even steps; empty where that is not known
 * @param files the leading files, largest first, if the metric counts I/O
 * @param growth the laws behind the metric, if it is a prediction
 * @param path null unless the metric is a critical path
 */
public record Breakdown(
    List<Routine> routines,
    double floor,
    List<Frame> frames,
    List<Defect> defects,
    List<Origin> origins,
    List<Double> course,
    List<FileShare> files,
    @Nullable Forecast growth,
    @Nullable CriticalPath path) {
  public static final Breakdown NONE = Breakdown.of(List.of(), 0, List.of());

  private static final int ROUTINES_OF_A_BASELINE = 24;
  private static final int LINES_OF_A_BASELINE = 12;

  /**
   * A function on one path of calls.
   *
   * @param depth 0 for one that nothing calls
   * @param value with all that it calls
   */
  public record Frame(int depth, String function, double value) {}

  public static Breakdown of(List<Routine> routines, double floor, List<Frame> frames) {
    return new Breakdown(
        routines, floor, frames, List.of(), List.of(), List.of(), List.of(), null, null);
  }

  public Breakdown with(List<Origin> others, List<Double> overTheRun) {
    return new Breakdown(routines, floor, frames, defects, others, overTheRun, files, growth, path);
  }

  public Breakdown inFiles(List<FileShare> others) {
    return new Breakdown(routines, floor, frames, defects, origins, course, others, growth, path);
  }

  public Breakdown along(@Nullable CriticalPath other) {
    return new Breakdown(routines, floor, frames, defects, origins, course, files, growth, other);
  }

  public Breakdown growing(@Nullable Forecast other) {
    return new Breakdown(routines, floor, frames, defects, origins, course, files, other, path);
  }

  public boolean isEmpty() {
    return routines.isEmpty();
  }

  /** What a baseline keeps: few functions, and of their lines nothing that moves with the code. */
  public Breakdown leading() {
    return trimmed(ROUTINES_OF_A_BASELINE, LINES_OF_A_BASELINE);
  }

  /** All that is needed of a reference, whose source is not today's. */
  public Breakdown withoutSource() {
    return trimmed(routines.size(), Integer.MAX_VALUE);
  }

  private Breakdown trimmed(int mostRoutines, int mostLines) {
    return Breakdown.of(
            routines.stream()
                .limit(mostRoutines)
                .map(routine -> routine.leading(mostLines))
                .toList(),
            routines.size() > mostRoutines
                ? routines.get(mostRoutines).value()
                : isEmpty() ? 0 : floor,
            List.of())
        .with(List.of(), course)
        .growing(growth == null ? null : growth.withoutSource())
        .inFiles(files.stream().limit(FileShare.MOST_OF_A_BASELINE).toList())
        .along(path == null ? null : path.withoutSource());
  }
}
