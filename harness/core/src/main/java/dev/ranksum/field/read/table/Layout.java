package dev.ranksum.field.read.table;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * How a table starts.
 *
 * @param names empty where it has no header
 * @param title the numbers in the lines above it, comments aside
 * @param rows the lines that were read ahead, from the first row on
 */
record Layout(
    Separator separator, int width, List<String> names, List<String> title, List<Line> rows) {
  private static final int MOST_COLUMNS = 50_000;
  private static final int MOST_ABOVE = 20;
  private static final int MOST_IN_TITLE = 1000;

  /** Reads up to the first row. */
  static Layout of(Lines lines) throws IOException {
    Deque<Line> above = new ArrayDeque<>();
    List<String> title = new ArrayList<>();
    Line line = Line.next(lines);
    while (line != null) {
      Line next = Line.next(lines);
      if (!line.isComment()) {
        requireNarrow(line, lines.source());
        List<Separator> fitting = Separator.fitting(line.text());
        if (!fitting.isEmpty()) {
          while (next != null && next.isComment() && !next.mayBeRow()) {
            next = Line.next(lines);
          }
          Layout layout = startingAt(line, next, fitting, above, title);
          if (layout.isBorneOut()) {
            layout.requireNoOtherHeader(above, lines.source());
            return layout;
          }
          fitting.get(0).split(line.text()).stream().filter(Cell::isNumber).forEach(title::add);
        }
      }
      if (title.size() > MOST_IN_TITLE) {
        break;
      }
      above.addFirst(line);
      if (above.size() > MOST_ABOVE) {
        above.removeLast();
      }
      line = next;
    }
    throw lines.error(
        "there is no table up to here: rows of plain numbers, which may have a header. Write it to a file of its own.");
  }

  /** A header that fits decides between separators. */
  private static Layout startingAt(
      Line first,
      @Nullable Line second,
      List<Separator> fitting,
      Deque<Line> above,
      List<String> title) {
    List<Layout> layouts = new ArrayList<>();
    for (Separator separator : fitting) {
      List<String> cells = separator.split(first.text());
      layouts.add(
          new Layout(
              separator,
              cells.size(),
              Header.find(above, separator, cells),
              title,
              second == null ? List.of(first) : List.of(first, second)));
    }
    return layouts.stream().filter(one -> !one.names.isEmpty()).findFirst().orElse(layouts.get(0));
  }

  /** A line of words and numbers may be a title, unless the lines around it have its form. */
  private boolean isBorneOut() {
    if (rows.size() == 1 || separator.split(rows.get(0).text()).stream().noneMatch(Cell::isWord)) {
      return true;
    }
    String second = rows.get(1).text();
    return Separator.fitting(second).contains(separator)
        && (!names.isEmpty() || separator.split(second).size() == width);
  }

  /** Words that are set apart as the cells are, but are more or fewer, are no mere title. */
  private void requireNoOtherHeader(Deque<Line> above, Source source) {
    Line last = above.peekFirst();
    if (names.isEmpty()
        && last != null
        && !last.isComment()
        && separator != Separator.BLANKS
        && separator.occursIn(last.text())
        && Separator.fitting(last.text()).isEmpty()
        && separator.split(last.text()).size() != width) {
      throw source.error(
          rows.get(0).number(),
          "the row has "
              + Words.count(width, "cell")
              + ", which the header in line "
              + last.number()
              + " does not name one by one. If that line is a title, start it with #.");
    }
  }

  /** Splitting a line takes many times its size. */
  static void requireNarrow(Line line, Source source) {
    if (line.text().length() > 2 * MOST_COLUMNS
        && Pattern.compile("[,;|\t]|(?<![\\s,;|]) ").matcher(line.text()).results().count()
            > MOST_COLUMNS) {
      throw source.error(
          line.number(),
          "the row has more than 50,000 cells. Write such an array as .npy or raw binary.");
    }
  }
}
