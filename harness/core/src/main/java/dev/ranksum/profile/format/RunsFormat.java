package dev.ranksum.profile.format;

import java.io.IOException;

/** A text format whose runs are numbered through all the files of a launch. */
public abstract class RunsFormat extends MarkedFormat {
  protected RunsFormat(String name, String mark, String... clues) {
    super(name, mark, clues);
  }

  /** Reads one file. */
  protected interface Part {
    void read(Scan scan, Runs runs) throws IOException;
  }

  /** Reads one run, and says whether another follows in its file. */
  protected interface OneRun {
    boolean read(Scan scan, Runs runs) throws IOException;
  }

  /** A reader that gives each file to {@code part}. */
  protected final Reader reading(Part part) {
    return (sources, sink) -> {
      Runs runs = new Runs();
      Scan.readEach(
          sources,
          sink,
          false,
          "there is no " + name() + " table with a value in it.",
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
