package dev.ranksum.field.read.table;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/**
 * How a table starts.
 *
 * @param names empty where it has no header
 * @param rows the lines that were read ahead, from the first row on
 * @param above the lines before those, the nearest first
 */
record Layout(
    Separator separator, int width, List<String> names, List<Line> rows, List<Line> above) {
  private static final int MOST_ABOVE = 200;
  private static final long MOST_LETTERS_ABOVE = 2 << 20;
  private static final Pattern AROUND_NUMBERS =
      Pattern.compile("[\\s,;|=\"()\\[\\]]++|[:.](?!\\S)");

  /** Reads up to the first row. */
  static Layout of(Lines lines) throws IOException {
    List<Line> above = new ArrayList<>();
    Line line = Line.next(lines);
    while (line != null && makeRoom(above)) {
      Line next = Line.next(lines);
      if (!line.isComment()) {
        line.requireNarrow(lines.source());
        List<Separator> fitting = Separator.fitting(line.text());
        while (!fitting.isEmpty() && next != null && next.isComment() && !next.mayBeRow()) {
          next = Line.next(lines);
        }
        if (next != null) {
          next.requireNarrow(lines.source());
        }
        List<Line> rows = next == null ? List.of(line) : List.of(line, next);
        Optional<Layout> layout =
            likeliest(fitting, rows, above).filter(one -> one.isBorneOut(rows));
        if (layout.isPresent()) {
          layout.get().requireNoOtherHeader(lines.source());
          return layout.get();
        }
      }
      above.add(0, line);
      line = next;
    }
    throw lines.error(
        "there is no table up to here: rows of plain numbers, which may have a header. Write it to a file of its own.");
  }

  /** The numbers in the lines above the table, other than its header and comments. */
  List<String> title() {
    return IntStream.range(0, above.size())
        .mapToObj(i -> above.get(above.size() - 1 - i))
        .filter(line -> !line.isComment() && !isHeader(line))
        .flatMap(line -> AROUND_NUMBERS.splitAsStream(line.text()))
        .filter(word -> Cell.value(word).isPresent())
        .toList();
  }

  boolean isHeader(Line line) {
    return !names.isEmpty() && Header.namesIn(line, separator, width).equals(names);
  }

  /** Forgets the earliest comments, of which there may be any number. */
  private static boolean makeRoom(List<Line> above) {
    for (int i = above.size() - 1; isCrowded(above); i--) {
      if (i < 0) {
        return false;
      }
      if (above.get(i).isComment()) {
        above.remove(i);
      }
    }
    return true;
  }

  private static boolean isCrowded(List<Line> above) {
    return above.size() > MOST_ABOVE
        || above.stream().mapToLong(line -> line.text().length()).sum() > MOST_LETTERS_ABOVE;
  }

  /** A header that fits decides between separators, unless it has commas that separate nothing. */
  private static Optional<Layout> likeliest(
      List<Separator> fitting, List<Line> rows, List<Line> above) {
    List<Layout> layouts = fitting.stream().map(separator -> with(separator, rows, above)).toList();
    return layouts.stream()
        .filter(one -> !one.names.isEmpty())
        .filter(one -> one.separator != Separator.BLANKS || !one.names.get(0).contains(","))
        .findFirst()
        .or(() -> layouts.stream().findFirst());
  }

  /** The rows before the first with a number, which have gaps in its place, are no header. */
  private static Layout with(Separator separator, List<Line> known, List<Line> above) {
    List<String> model = separator.split(known.get(0).text());
    List<Line> rows = new ArrayList<>(known);
    int taken = 0;
    for (int i = 0; i < above.size(); i++) {
      Line line = above.get(i);
      if ((!line.isComment() || line.mayBeRow()) && isLike(separator.split(line.text()), model)) {
        rows.add(0, line);
        taken = i + 1;
      } else if (!line.isComment()) {
        break;
      }
    }
    List<Line> rest = List.copyOf(above.subList(taken, above.size()));
    return new Layout(
        separator, model.size(), Header.find(rest, separator, model.size()), rows, rest);
  }

  private static boolean isLike(List<String> cells, List<String> model) {
    return cells.size() == model.size()
        && IntStream.range(0, cells.size())
            .noneMatch(i -> Cell.isNumber(model.get(i)) && Cell.isWord(cells.get(i)));
  }

  /** A line of words and numbers may be a title, unless the lines around it have its form. */
  private boolean isBorneOut(List<Line> two) {
    if (two.size() == 1 || separator.split(two.get(0).text()).stream().noneMatch(Cell::isWord)) {
      return true;
    }
    String second = two.get(1).text();
    return Separator.fitting(second).contains(separator)
        && (!names.isEmpty() || separator.split(second).size() == width);
  }

  /** Words that are set apart as the cells are, but are more or fewer, are no mere title. */
  private void requireNoOtherHeader(Source source) {
    if (!names.isEmpty() || above.isEmpty() || separator == Separator.BLANKS) {
      return;
    }
    Line last = above.get(0);
    if (!last.isComment()
        && separator.occursIn(last.text())
        && separator.split(last.text()).size() != width) {
      throw source.error(
          rows.get(0).number(),
          "the row has %s, which the header in line %s does not name one by one. If that line is a title, start it with #."
              .formatted(Words.count(width, "cell"), last.number()));
    }
  }
}
