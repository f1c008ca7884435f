package dev.ranksum.profile.format.generic;

import dev.ranksum.input.LineSearch;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.List;
import java.util.regex.Pattern;

/**
 * A table of which no column is read, and which only demands an end for each start. A check cannot
 * do that: the end of a file's first run satisfies it, whatever became of the second.
 */
record EndMarks(Pattern start, Pattern end) implements Format.Reader {
  @Override
  public void read(List<Source> sources, Sink sink) throws IOException {
    for (Source source : sources) {
      try (Lines lines = new Lines(source)) {
        requireEnds(lines);
      }
    }
  }

  /** Copies of a program that run side by side all start before one ends, so runs are counted. */
  private void requireEnds(Lines lines) throws IOException {
    LineSearch starts = new LineSearch(start);
    LineSearch ends = new LineSearch(end);
    long open = 0;
    for (String line = lines.nextPlain(); line != null; line = lines.nextPlain()) {
      if (open > 0 && has(ends, line, lines)) {
        open--;
      } else if (has(starts, line, lines)) {
        open++;
      }
    }
    if (open > 0) {
      throw lines.cutShort(
          "a run has started, and no line matches its end " + Words.quoted(end.pattern()));
    }
  }

  private static boolean has(LineSearch search, String line, Lines from) {
    return search.search(line.stripTrailing(), from, match -> {})
        || search.search(Scan.withoutTag(line).stripTrailing(), from, match -> {});
  }
}
