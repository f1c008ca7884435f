package dev.ranksum.model.metric;

import dev.ranksum.text.Words;
import java.util.regex.Pattern;

/** What a measure means to the code that ranks, explains and draws it. Its reader declares it. */
public enum Role {
  /** The time that a region takes itself. */
  TIME,
  /** The time of a region with all that it calls. */
  INCLUSIVE_TIME,
  /** Any other quantity of a region with all that it calls. */
  INCLUSIVE,
  /** The time of a program's main loop: the sum of its other regions, and what should scale. */
  LOOP_TIME,
  /** The time of a whole job, with its start and its end: the sum of its other regions. */
  JOB_TIME,
  CALLS,
  BYTES,
  /** MPI's handles that are never freed. Its sites are where they were made. */
  HANDLES,
  /** Memory in use, which load does not change. */
  MEMORY,
  /** A count of the heap, whose stacks tell what grows. */
  HEAP,

  INSTRUCTIONS,
  CACHE_MISSES,
  /** An estimate from instructions and cache misses. */
  CYCLES,
  /** The cost along the longest chain through all threads and ranks. */
  CRITICAL_PATH,
  /** A time, set against that of the case with the fewest ranks. */
  EFFICIENCY,
  /** A count at the size of the real runs, by the laws that the cases show. */
  PREDICTION,
  /** An array that is compared cell by cell. Its value is its root mean square. */
  FIELD,
  /** How many places have one defect. Without a baseline, it is held to zero. */
  DEFECT,
  OTHER;

  private static final Pattern NAMES_MEMORY =
      Pattern.compile(
          "(?i)(?<![a-z])(?:max|peak)?(?:mem|memory|rss|heap|hwm)(?:[_ ](?:use|used|usage|peak|max|size|[kmg]i?b|bytes))?$");

  /** The role of a metric of which only the key is stored. */
  public static Role of(MetricKey key) {
    return key.isDefect() ? DEFECT : key.isOfHandles() ? HANDLES : byName(key.measure());
  }

  /** The role of a measure that only its name describes, as in a user's own table. */
  public static Role byName(String measure) {
    return switch (measure) {
      case "time" -> TIME;
      case "time_inclusive" -> INCLUSIVE_TIME;
      case "calls" -> CALLS;
      case "bytes" -> BYTES;
      case "efficiency" -> EFFICIENCY;
      default ->
          measure.endsWith("_inclusive")
              ? INCLUSIVE
              : NAMES_MEMORY.matcher(measure).find() ? MEMORY : OTHER;
    };
  }

  /** Whether it is the one time that a profile gives a region, be that a part or a sum. */
  public boolean isTime() {
    return this == TIME || isSumOfRegions();
  }

  public boolean isSumOfRegions() {
    return this == LOOP_TIME || this == JOB_TIME;
  }

  public boolean isInclusive() {
    return this == INCLUSIVE_TIME || this == INCLUSIVE;
  }

  @Override
  public String toString() {
    return Words.of(this);
  }
}
