package dev.ranksum.instrument;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * The files that stay behind for each rank or program whose calls the probe's gate has not seen.
 */
public final class Tickets {
  private Tickets() {}

  /** What the tickets among a launch's files say, if there are any. */
  public static Optional<String> among(List<Source> sources) throws IOException {
    Optional<String> refusal = refusal(sources);
    List<String> launchers = textsOf("launched", sources);
    List<String> awaited = new ArrayList<>();
    List<String> starting = new ArrayList<>();
    for (Source ticket : ticketsOf("awaited", sources)) {
      (isEntered(ticket) ? starting : awaited).add(textOf(ticket));
    }
    if (refusal.isEmpty() && awaited.isEmpty() && !starting.isEmpty()) {
      return Optional.of(
          Words.some(starting, 3)
              + " began to start MPI, and MPI_Init or MPI_Session_init did not return. The MPI hung there, or a rank aborted at once, and the job did not reach MPI_Finalize.");
    }
    return refusal.isPresent() || awaited.isEmpty()
        ? refusal.or(launchers.stream()::findFirst)
        : Optional.of(
            Words.some(awaited, 3)
                + " made no MPI_Init or MPI_Session_init that the probe saw. It cannot enter a static binary, or one with MPI linked statically: link dynamically. A wrapper must keep the environment. Or a rank aborted at once, and the job did not reach MPI_Finalize.");
  }

  /** Why the probe could not count a process, if it has said so. */
  public static Optional<String> refusal(List<Source> sources) throws IOException {
    return textsOf("unseen", sources).stream().findFirst();
  }

  private static List<String> textsOf(String kind, List<Source> sources) throws IOException {
    List<String> texts = new ArrayList<>();
    for (Source ticket : ticketsOf(kind, sources)) {
      texts.add(textOf(ticket));
    }
    return texts;
  }

  private static List<Source> ticketsOf(String kind, List<Source> sources) {
    String start = "ranksum-probe." + kind + "-";
    return sources.stream()
        .filter(source -> String.valueOf(source.path().getFileName()).startsWith(start))
        .toList();
  }

  /** The gate adds a line when the rank starts MPI. */
  private static boolean isEntered(Source ticket) throws IOException {
    try (Lines lines = new Lines(ticket)) {
      return lines.next() != null && "entered".equals(lines.next());
    }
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
