package dev.ranksum.launch.shell;

import dev.ranksum.files.Text;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The line at which a strict text stopped.
 *
 * @param number 0 if it is not known
 * @param text empty where the whole text is one command, or very long
 * @param droppedStatus the exit code of a command that the shell took no notice of, or else 0
 */
public record FailedLine(boolean inSetup, int number, String text, int droppedStatus) {
  /** The note lies beside the file that holds the step's start time. */
  static final String SUFFIX = ".failed";

  private static final Pattern NOTE =
      Pattern.compile("(setup|script) (\\d{1,9}) (\\d{1,3})\n(.*)", Pattern.DOTALL);

  /** Reads what {@code strict.sh} noted. */
  public static Optional<FailedLine> beside(Path startedFile) throws IOException {
    Path file = startedFile.resolveSibling(startedFile.getFileName() + SUFFIX);
    Matcher note = NOTE.matcher(Files.exists(file) ? Text.read(file) : "");
    return note.matches()
        ? Optional.of(
            new FailedLine(
                note.group(1).equals("setup"),
                Integer.parseInt(note.group(2)),
                note.group(4).strip(),
                Integer.parseInt(note.group(3))))
        : Optional.empty();
  }
}
