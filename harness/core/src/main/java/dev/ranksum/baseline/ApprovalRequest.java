package dev.ranksum.baseline;

import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.text.Glob;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks to approve.
 *
 * @param cases none for all
 * @param metrics globs of {@code REGION/MEASURE}; none for all
 * @param addSamples whether timings that have not moved gain this run's samples
 * @param prune whether what has vanished is deleted
 * @param isLiveFile whether a case that exists now has this {@link FileName}
 */
public record ApprovalRequest(
    List<Glob> cases,
    List<Glob> metrics,
    @Nullable String reason,
    boolean addSamples,
    boolean prune,
    boolean dryRun,
    Predicate<String> isLiveFile) {
  boolean selects(MetricKey key) {
    return metrics.isEmpty() || metrics.stream().anyMatch(glob -> matches(glob, key));
  }

  /** A region alone stands for all its measures, and one without labels for all its labels. */
  static boolean matches(Glob glob, MetricKey key) {
    return glob.matches(key.region() + "/" + key.measure())
        || glob.matches(key.region())
        || glob.matches(key.selector());
  }
}
