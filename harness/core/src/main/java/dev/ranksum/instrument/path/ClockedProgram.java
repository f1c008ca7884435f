package dev.ranksum.instrument.path;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.instrument.valgrind.StartedProgram;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A program that was counted, with what its own process has left in {@code ID.PID.path}.
 *
 * @param instructions of all its threads and of the processes that it forked, but for the imports
 * @param imports what Python spent on the top level of the project's modules
 * @param start the clock of its first thread; -1 if the model goes by the instructions alone
 * @param end the same, or 0 if it did not get to its exit
 * @param spun what its loops of polls have cost
 * @param surcharge what the clocks of its own process show beyond the instructions
 * @param wasTruthful whether a test that was in doubt got the true answer, so that timing decides
 *     what it is taken for
 * @param unlogged why its MPI calls have no log
 */
public record ClockedProgram(
    StartedProgram files,
    long instructions,
    long imports,
    long start,
    long end,
    long spun,
    long surcharge,
    boolean wasTruthful,
    Optional<String> unlogged) {
  private static final Pattern NUMBER =
      Pattern.compile("(start|end|spun|surcharge|denied|truthful) (\\d{1,18})");
  private static final String UNLOGGED = "unlogged ";

  /** An ID holds the number of the process that its program was started in. */
  private static final Pattern OWN_PROCESS = Pattern.compile("-(\\d+)-\\d+\\.\\1\\.\\w+$");

  static ClockedProgram without(StartedProgram files, long instructions) {
    return new ClockedProgram(files, instructions, 0, -1, 0, 0, 0, false, Optional.empty());
  }

  static ClockedProgram read(StartedProgram files, long instructions, long imports)
      throws IOException {
    Optional<Source> source = fileOf(files, "path");
    if (source.isEmpty()) {
      return without(files, instructions);
    }
    Map<String, Long> numbers = new HashMap<>();
    Optional<String> unlogged = Optional.empty();
    try (Lines lines = new Lines(source.get())) {
      for (String line = lines.next(); line != null; line = lines.next()) {
        Matcher number = NUMBER.matcher(line);
        if (number.matches()) {
          numbers.put(number.group(1), Long.valueOf(number.group(2)));
        } else if (line.startsWith(UNLOGGED)) {
          unlogged = Optional.of(Words.printable(line.substring(UNLOGGED.length())));
        } else {
          throw lines.error("Ranksum does not write this line. The record is damaged.");
        }
      }
    }
    return new ClockedProgram(
        files,
        instructions,
        imports,
        numbers.getOrDefault("start", -1L),
        numbers.getOrDefault("end", 0L),
        numbers.getOrDefault("spun", 0L),
        numbers.getOrDefault("surcharge", 0L),
        numbers.containsKey("truthful"),
        unlogged);
  }

  /** One of the files of its own process. */
  public static Optional<Source> fileOf(StartedProgram files, String extension) {
    return files.filesWith(extension).stream()
        .filter(file -> OWN_PROCESS.matcher(file.name()).find())
        .findFirst();
  }

  boolean hasAClock() {
    return start >= 0 && end > 0;
  }
}
