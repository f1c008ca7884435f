package dev.ranksum.launch.batch;

import dev.ranksum.text.Words;
import java.time.Duration;
import java.time.Instant;

/** How long something has been waited for. */
final class Waiting {
  private Waiting() {}

  static boolean hasPassed(Instant start, Duration length) {
    return Instant.now().isAfter(start.plus(length));
  }

  static String since(Instant start) {
    Duration length = Duration.between(start, Instant.now());
    return length.toMinutes() < 2
        ? length.toSeconds() + " s"
        : Words.count(length.toMinutes(), "minute");
  }
}
