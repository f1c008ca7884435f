package dev.ranksum.profile.format;

import dev.ranksum.profile.Format;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/** A text format whose runs are numbered through all the files of a launch. */
public abstract class RunsFormat implements Format {
  private final String name;
  private final Pattern mark;
  private final List<String> clues;

  /**
   * Names the format.
   *
   * @param clues fixed texts of which every line with the mark holds one, which spares most lines
   *     the pattern
   */
  protected RunsFormat(String name, String mark, String... clues) {
    this.name = name;
    this.mark = Pattern.compile(mark);
    this.clues = List.of(clues);
  }

  /** Reads one file. */
  protected interface Part {
    void read(Scan scan, Runs runs) throws IOException;
  }

  /** Reads one run, and says whether another follows in its file. */
  protected interface OneRun {
    boolean read(Scan scan, Runs runs) throws IOException;
  }

  @Override
  public final String name() {
    return name;
  }

  @Override
  public final boolean isMarkedBy(String line) {
    for (String clue : clues) {
      if (line.contains(clue)) {
        return mark.matcher(line).find();
      }
    }
    return false;
  }

  /** A reader that gives each file to {@code part}. */
  protected final Reader reading(Part part) {
    return (sources, sink) -> {
      Runs runs = new Runs();
      Scan.readEach(
          sources,
          sink,
          false,
          "there is no " + name + " table with a value in it.",
          scan -> part.read(scan, runs));
    };
  }

  /** A reader for files in which one run may follow another. */
  protected final Reader readingRuns(OneRun run) {
    return reading(
        (scan, runs) -> {
          boolean more = true;
          while (more) {
            more = run.read(scan, runs);
          }
        });
  }
}
