package dev.ranksum.profile.format.probe;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The files that stay behind for each rank or program whose calls the probe has not seen. */
final class Tickets {
  private static final Pattern NAME =
      Pattern.compile("(?s).*ranksum-probe\\.(awaited|unseen)-[^/]*\\.txt");

  private Tickets() {}

  /** What the tickets among a launch's files say, if there are any. */
  static Optional<String> among(List<Source> sources) throws IOException {
    List<String> awaited = new ArrayList<>();
    for (Source source : sources) {
      Matcher name = NAME.matcher(source.name());
      if (name.matches()) {
        String said = textOf(source);
        // This kind comes with its own cause.
        if (name.group(1).equals("unseen")) {
          return Optional.of(said);
        }
        awaited.add(said);
      }
    }
    return awaited.isEmpty()
        ? Optional.empty()
        : Optional.of(
            Words.some(awaited, 3)
                + " made no MPI_Init or MPI_Session_init that the probe saw. It cannot enter a static binary, or one with MPI linked statically: link dynamically. A wrapper must keep the environment. Or a rank aborted at once, and the job did not reach MPI_Finalize.");
  }

  private static String textOf(Source ticket) throws IOException {
    try (Lines lines = new Lines(ticket)) {
      String line = lines.next();
      return line == null
          ? "a rank"
          : Words.printable(line.replaceFirst("^ranksum-probe \\w+ ", ""));
    }
  }
}
