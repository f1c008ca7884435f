package dev.ranksum.field.array;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Function;

/**
 * One file of a set. A stored file lies under its hash, so only its name tells what it was called.
 *
 * @param name its path as the program wrote it, which messages use
 * @param files finds the files of the set by such names
 */
public record Member(String name, Path path, Function<String, Optional<Path>> files) {
  /** A file where it was written, among its neighbours. */
  public static Member at(Path path) {
    return new Member(
        path.toString(), path, name -> Optional.of(Path.of(name)).filter(Files::isRegularFile));
  }

  /** A file that this one refers to, by a path from this one's folder. */
  public Member beside(String relative) {
    String other = Path.of(name).resolveSibling(relative).normalize().toString();
    return new Member(
        other,
        files
            .apply(other)
            .orElseThrow(
                () ->
                    error(
                        "it needs "
                            + Words.quoted(other)
                            + ", which is not there. Did every rank write its piece, and does \"files\" match it?")),
        files);
  }

  public CaseFailure error(String message) {
    return new CaseFailure(name + ": " + message);
  }

  public CaseFailure error(long line, String message) {
    return new CaseFailure(name + ":" + line + ": " + message);
  }
}
