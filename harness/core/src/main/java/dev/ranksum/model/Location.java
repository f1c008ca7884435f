package dev.ranksum.model;

import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A line of a file, whose path starts at the project's root. */
public record Location(String file, int line) {
  private static final Pattern WRITTEN = Pattern.compile("([^\\s:][^:\\n]*):(\\d{1,9})(?::|$)");

  /** The place with which a message starts, as in {@code a.yaml:7:1: unknown key}. */
  public static Optional<Location> leading(String message) {
    Matcher parts = WRITTEN.matcher(message);
    return parts.lookingAt()
        ? Optional.of(new Location(parts.group(1), Integer.parseInt(parts.group(2))))
        : Optional.empty();
  }
}
