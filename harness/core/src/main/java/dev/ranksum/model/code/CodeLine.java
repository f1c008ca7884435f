package dev.ranksum.model.code;

import dev.ranksum.model.Location;
import dev.ranksum.model.path.PathShare;
import java.util.List;
import java.util.Optional;

/**
 * One source line's part of a metric.
 *
 * @param mark a hash of its text, by which it is known again after the code around it has moved
 * @param file relative to the project's root if it is the project's, else a bare name; empty for a
 *     line that is only known by its mark
 * @param context the lines from {@code firstOfContext} on, this one among them; none if the source
 *     was not found, or the line matters little
 */
public record CodeLine(
    String mark, double value, String file, int number, int firstOfContext, List<String> context) {
  /** As a baseline has it. */
  public static CodeLine known(String mark, double value) {
    return new CodeLine(mark, value, "", 0, 0, List.of());
  }

  /** Empty for a line of a library, whose source is not in the project. */
  public Optional<Location> inProject() {
    return file.contains("/") || !context.isEmpty()
        ? Optional.of(new Location(file, number))
        : Optional.empty();
  }

  public PathShare.Line onAPath() {
    return new PathShare.Line(mark, file, number, inProject().isPresent());
  }

  /** Such as {@code heat.c:73}. */
  public String place() {
    return file.substring(file.lastIndexOf('/') + 1) + ":" + number;
  }
}
