package dev.ranksum.model.baseline;

import java.util.Collections;
import java.util.Comparator;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Why, when and with what a metric was approved.
 *
 * @param run the id of the run whose results were approved
 */
public record Approval(
    @Nullable String reason,
    @Nullable String commit,
    String date,
    String run,
    Map<String, String> tools) {
  /** The oldest first. The id of a run starts with its time. */
  public static final Comparator<Approval> BY_AGE =
      Comparator.comparing(Approval::date).thenComparing(Approval::run);

  public Approval {
    tools = Collections.unmodifiableMap(new TreeMap<>(tools));
  }
}
