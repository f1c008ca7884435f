package dev.ranksum.profile.format.callgrind;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.Defaults;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * What the work counter leaves of each process: Callgrind's {@code PID.out}, and {@code PID.txt}
 * with its rank and its tools.
 */
public final class WorkFormat implements Format {
  private static final String HEADER = "ranksum-work 1";
  private static final Pattern COMPILER =
      Pattern.compile(
          "(?i)(GCC|clang|flang|Intel|NVIDIA)[^\\d(]*+(?:\\([^)]*\\)\\D*+)?(\\d+(?:\\.\\d+)+)");

  /** A turn of a loop that polls takes about this many instructions outside MPI. */
  private static final int AROUND_A_POLL = 20;

  @Override
  public String name() {
    return "work";
  }

  @Override
  public boolean hasTimings() {
    return false;
  }

  @Override
  public List<String> keys() {
    return List.of("cache");
  }

  @Override
  public boolean embeds(String otherFormat) {
    return otherFormat.equals("callgrind");
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(new Glob("**/ranksum-work.*"));
  }

  @Override
  public Optional<String> whyAbsent() {
    return Optional.of(
        "nothing ran under Valgrind. If the command names \"$RANKSUM_WORK\" or \"$RANKSUM_PROBE\", that must stand before the program, and in the work folder.");
  }

  @Override
  public boolean isMarkedBy(String line) {
    return line.equals(HEADER);
  }

  @Override
  public Reader configure(Settings settings) {
    // Only the launch uses "cache". Reading the key here shows a mistake in it before anything
    // runs.
    settings.flag("cache");
    return WorkFormat::read;
  }

  private static void read(List<Source> sources, Sink sink) throws IOException {
    CostsByPlace costs = new CostsByPlace();
    Set<String> tools = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);
    long polls = 0;
    for (Source about : sources) {
      String name = about.name().replaceFirst("txt$", "out");
      Path counts =
          about
              .path()
              .resolveSibling(
                  String.valueOf(about.path().getFileName()).replaceFirst("txt$", "out"));
      // A process that became another program leaves no counts of its own.
      if (about.hasExtension("txt") && counts.toFile().length() > 0) {
        Described process = describe(about);
        CallgrindFile.Summary file = CallgrindFile.read(new Source(counts, name), costs);
        costs.addProcess(process.rank(), file);
        tools.addAll(process.tools());
        tools.add(file.creator().replace("callgrind-", "Valgrind "));
        polls += process.polls();
      }
    }
    int ranks = Math.max(sink.expectedRanks(), costs.ranks().max().orElse(0) + 1);
    if (costs.instructions() == 0 || costs.ranks().count() < ranks) {
      throw new CaseFailure(
          (costs.instructions() == 0
                  ? "no work was counted"
                  : "work was counted on only "
                      + costs.ranks().count()
                      + " of "
                      + Words.count(ranks, "rank"))
              + ". Shells and the system's small tools are not counted. The program must end by itself, and have MPI linked dynamically. Where a command starts ranks on other nodes, put \"$RANKSUM_WORK\" between the launcher and the program.");
    }
    if (polls * AROUND_A_POLL > Defaults.INSTRUCTIONS_BAND / 4 * costs.instructions()) {
      sink.note(
          "its count of work may not repeat: the program polled MPI "
              + Words.count(polls, "time")
              + ", and how often depends on timing. Have it wait instead, or widen the band.");
    }
    costs.sendTo(sink, String.join(", ", tools));
  }

  private record Described(int rank, long polls, List<String> tools) {}

  private static Described describe(Source source) throws IOException {
    int rank = 0;
    long polls = 0;
    List<String> tools = new ArrayList<>();
    try (Lines lines = new Lines(source)) {
      if (!HEADER.equals(lines.next())) {
        throw lines.error("this is no record of the work counter, or one of a later Ranksum.");
      }
      for (String line = lines.next(); line != null; line = lines.next()) {
        String value = line.substring(line.indexOf(' ') + 1);
        if (line.matches("rank \\d{1,7}")) {
          rank = Integer.parseInt(value);
        } else if (line.matches("polls \\d{1,15}")) {
          polls = Long.parseLong(value);
        } else if (line.startsWith("libc ")) {
          tools.add(value);
        } else if (line.startsWith("compiler ")) {
          // A distribution's patch level changes often, and hardly ever the code.
          COMPILER
              .matcher(value)
              .results()
              .limit(1)
              .forEach(found -> tools.add(found.group(1) + " " + found.group(2)));
        } else if (line.startsWith("rank") || line.startsWith("polls")) {
          throw lines.error("the work counter does not write this line. The record is damaged.");
        }
      }
    }
    return new Described(rank, polls, tools);
  }
}
