package dev.ranksum.input.table;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * How a table starts.
 *
 * @param fewest the cells that a row must have
 * @param names empty where it has no header
 * @param units those of the columns, from a row of their own; else empty
 * @param rows the lines that were read ahead, from the first row on
 * @param above the lines before those, the nearest first
 */
record Layout(
    Separator separator,
    int width,
    int fewest,
    List<String> names,
    List<String> units,
    List<Line> rows,
    List<Line> above) {
  static final int MOST_ABOVE = 200;
  private static final long MOST_LETTERS_ABOVE = 2 << 20;
  private static final Pattern AROUND_NUMBERS =
      Pattern.compile("[\\s,;|=\"()\\[\\]]++|[:.](?!\\S)");

  /** Reads up to the first row, which is known by its numbers. */
  static Layout of(Lines lines) throws IOException {
    List<Line> above = new ArrayList<>();
    List<Line> forgotten = new ArrayList<>();
    Line line = Line.next(lines, Separator.BLANKS);
    while (line != null && makeRoom(above, forgotten)) {
      Line next = Line.next(lines, Separator.BLANKS);
      List<Line> comments = new ArrayList<>();
      if (!line.isComment()) {
        line.requireNarrow(lines.source());
        List<Separator> fitting = Separator.fitting(line.text());
        while (!fitting.isEmpty()
            && next != null
            && next.isComment()
            && !next.mayBeRow(Separator.BLANKS)) {
          next.requireNarrow(lines.source());
          comments.add(next);
          next = Line.next(lines, Separator.BLANKS);
        }
        List<Line> rows = new ArrayList<>(List.of(line));
        rows.addAll(comments);
        if (next != null) {
          next.requireNarrow(lines.source());
          rows.add(next);
        }
        Layout layout = likeliest(fitting, rows, above).orElse(null);
        if (layout != null && layout.isBorneOut(line, next)) {
          layout.requireNoOtherHeader(lines.source());
          layout.requireNoRowAmong(forgotten, lines.source());
          return layout;
        }
      }
      above.add(0, line);
      comments.stream()
          .filter(comment -> !Separator.fitting(comment.text()).isEmpty())
          .forEach(comment -> above.add(0, comment));
      line = next;
    }
    Optional<Layout> marked = line == null ? ofMarkedRows(above, lines.source()) : Optional.empty();
    marked.ifPresent(layout -> layout.requireNoRowAmong(forgotten, lines.source()));
    return marked.orElseThrow(
        () ->
            lines.error(
                "there is no table up to here: rows of plain numbers, which may have a header. Write it to a file of its own."));
  }

  /** Under a header with separators, every row but one may start as a comment does. */
  private static Optional<Layout> ofMarkedRows(List<Line> above, Source source) {
    List<Line> rows = new ArrayList<>();
    for (int i = 0; i < above.size() && rows.stream().allMatch(Line::isComment); i++) {
      Line last = above.get(i);
      last.requireNarrow(source);
      rows.add(0, last);
      Optional<Layout> layout =
          likeliest(Separator.fitting(last.text()), rows, above.subList(i + 1, above.size()))
              .filter(one -> !one.names.isEmpty() && one.separator != Separator.BLANKS)
              .filter(one -> last.mayBeRow(one.separator));
      if (layout.isPresent()) {
        return layout;
      }
    }
    return Optional.empty();
  }

  /** Whether the first column holds names, which may start as a comment does. */
  boolean isLabelled() {
    return rows.stream()
        .filter(line -> !line.isComment())
        .limit(1)
        .flatMap(line -> separator.split(line.text()).stream().limit(1))
        .noneMatch(Cell::isNumber);
  }

  /** A spreadsheet may add empty cells at the end. */
  boolean fits(List<String> cells) {
    return cells.size() >= fewest && cells.stream().skip(width).allMatch(String::isEmpty);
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

  /**
   * Forgets the earliest comments, of which there may be any number.
   *
   * @param forgotten gets the last of them that may be a row
   */
  private static boolean makeRoom(List<Line> above, List<Line> forgotten) {
    for (int i = above.size() - 1; isCrowded(above); i--) {
      if (i < 0) {
        return false;
      }
      if (above.get(i).isComment()) {
        Line comment = above.remove(i);
        if (comment.mayBeRow(Separator.COMMA)) {
          forgotten.clear();
          forgotten.add(comment);
        }
      }
    }
    return true;
  }

  private void requireNoRowAmong(List<Line> forgotten, Source source) {
    Line first = rows.get(0);
    for (Line line : forgotten) {
      if (first.isComment()
          && isLabelled()
          && line.mayBeRow(separator)
          && isLike(separator.split(line.text()), separator.split(first.text()))) {
        throw source.error(
            line.number(),
            "more than 200 lines start as comments do and look like rows. Start a name with a letter, or a comment with # and a blank.");
      }
    }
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
    List<Line> rest = new ArrayList<>(above);
    for (Line line : above) {
      if (isLike(separator.split(line.text()), model)) {
        rows.add(0, line);
        rest.remove(line);
      } else if (!line.isComment()) {
        break;
      }
    }
    int width = model.size();
    List<String> names = Header.find(rest, separator, width);
    // A comment above the header is no row, whatever its form.
    long header =
        rest.stream()
            .filter(
                line -> !names.isEmpty() && Header.namesIn(line, separator, width).equals(names))
            .mapToLong(Line::number)
            .min()
            .orElse(0);
    rows.removeIf(line -> line.isComment() && line.number() < header);
    return new Layout(separator, width, width, names, List.of(), rows, rest);
  }

  private static boolean isLike(List<String> cells, List<String> model) {
    return cells.size() == model.size()
        && IntStream.range(0, cells.size())
            .noneMatch(i -> Cell.isNumber(model.get(i)) && Cell.isWord(cells.get(i)));
  }

  /** A line of words and numbers may be a title, unless the lines around it have its form. */
  private boolean isBorneOut(Line first, @Nullable Line next) {
    if (next == null || separator.split(first.text()).stream().noneMatch(Cell::isWord)) {
      return true;
    }
    List<String> second = separator.split(next.text());
    if (Separator.fitting(next.text()).contains(separator)) {
      return !names.isEmpty() || second.size() == width;
    }
    // A row of damaged numbers must fail, and not pass for the header.
    return !names.isEmpty()
        && separator != Separator.BLANKS
        && second.size() == width
        && second.stream().skip(1).allMatch(Cell::resemblesNumber);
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
