package dev.ranksum.model.code;

import dev.ranksum.model.Location;
import java.util.Optional;

/**
 * A line of code, or a function that was built without debug information.
 *
 * @param file relative to the project's root if it is the project's; empty if it is not known
 */
public record CodeSite(String function, String file, int line, boolean inProject) {
  /** Stands for what no function is known of. */
  public static final CodeSite UNKNOWN = new CodeSite("", "", 0, false);

  public boolean hasLine() {
    return line > 0 && !file.isEmpty();
  }

  /** Such as {@code heat.c:73}. */
  public String place() {
    return file.substring(file.lastIndexOf('/') + 1) + ":" + line;
  }

  public Optional<Location> location() {
    return inProject && hasLine() ? Optional.of(new Location(file, line)) : Optional.empty();
  }
}
