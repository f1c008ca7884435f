package dev.ranksum.input.table;

import dev.ranksum.input.Lines;
import dev.ranksum.model.CaseFailure;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The rows of a file's table, one at a time. A line that may be a row is given as one, or is named
 * in {@link #leftOut}.
 */
public final class TextTable {
  private static final int MOST_LEFT_OUT = 100;

  private final Lines lines;
  private final Layout layout;
  private final Queue<Line> ahead;
  private final boolean labelled;
  private final DecimalMarks marks;
  private final Set<String> leftOut = new LinkedHashSet<>();
  private long line;

  private TextTable(Lines lines, Layout layout) {
    this.lines = lines;
    this.layout = layout;
    ahead = new ArrayDeque<>(layout.rows());
    labelled = layout.isLabelled();
    marks = new DecimalMarks(lines.source(), layout.separator());
  }

  /** The table that starts where the numbers do. It may have no header. */
  public static TextTable byNumbers(Lines lines) throws IOException {
    Layout layout = Layout.of(lines);
    TextTable table = new TextTable(lines, layout);
    layout.above().stream()
        .takeWhile(line -> !layout.names().isEmpty() && !layout.isHeader(line))
        .filter(Line::isComment)
        .forEach(line -> table.passOver(line, line.cells(layout.separator(), layout.width())));
    return table;
  }

  /**
   * The table under a header, which may follow any other output. Blanks separate no cells.
   *
   * @param isKnown whether a name shows that its line is the header
   * @param isOptional whether a row may end before a column of this name
   */
  public static Optional<TextTable> byHeader(
      Lines lines, Predicate<String> isKnown, Predicate<String> isOptional) throws IOException {
    Optional<TextTable> found =
        NamedHeader.find(lines, isKnown, isOptional).map(layout -> new TextTable(lines, layout));
    found.ifPresent(TextTable::nameRowsAbove);
    return found;
  }

  private void nameRowsAbove() {
    for (Line title : layout.above()) {
      List<String> cells = title.cells(layout.separator(), width());
      if (layout.fits(cells) && cells.stream().anyMatch(Cell::holdsNumber)) {
        leaveOut("the line " + PrintedRow.shown(cells) + " above the header");
      }
    }
  }

  public int width() {
    return layout.width();
  }

  /** Those of the columns, with the units from a row of their own. Empty without a header. */
  public List<String> names() {
    List<String> names = new ArrayList<>(layout.names());
    for (int i = 0; i < layout.units().size(); i++) {
      String unit = "(" + layout.units().get(i) + ")";
      if (!layout.units().get(i).isBlank() && !names.get(i).endsWith(unit)) {
        names.set(i, names.get(i) + " " + unit);
      }
    }
    return names;
  }

  /** The numbers in the lines above the table, other than its header and comments. */
  public List<String> title() {
    return layout.title();
  }

  /** The cells of the next row, which may be too few or too many; null at the end. */
  public @Nullable List<String> next() throws IOException {
    for (Line row = nextLine(); row != null; row = nextLine()) {
      line = row.number();
      row.requireNarrow(lines.source());
      List<String> cells = row.cells(layout.separator(), width());
      if (isRow(row, cells)) {
        if (cells.isEmpty()) {
          throw error("text follows a closing quote. Double a quote that is part of a cell.");
        }
        return cells;
      }
    }
    return null;
  }

  private @Nullable Line nextLine() throws IOException {
    return ahead.isEmpty() ? Line.next(lines, layout.separator()) : ahead.remove();
  }

  private boolean isRow(Line row, List<String> cells) {
    if (!cells.isEmpty() && Cell.value(cells.get(0)).isPresent()) {
      return true;
    }
    if (isHeader(row, cells)) {
      return false;
    }
    if (!row.isComment()) {
      return true;
    }
    if (labelled && row.mayBeRow(layout.separator()) && hasValue(cells) && layout.fits(cells)) {
      return true;
    }
    passOver(row, cells);
    return false;
  }

  private static boolean hasValue(List<String> cells) {
    return cells.stream().skip(1).anyMatch(Cell::standsForNumber);
  }

  /** Names a comment unless it is clearly prose. */
  private void passOver(Line comment, List<String> cells) {
    boolean mayBeRow = comment.mayBeRow(layout.separator());
    boolean separated = layout.separator() != Separator.BLANKS;
    boolean formOfRow = cells.isEmpty() || layout.fits(cells);
    if (hasValue(cells) ? mayBeRow || separated : mayBeRow && separated && formOfRow) {
      leaveOut(
          "the comment " + PrintedRow.shown(cells.isEmpty() ? List.of(comment.text()) : cells));
    }
  }

  /** A program may repeat its header, and a run that is resumed does. */
  private boolean isHeader(Line row, List<String> cells) {
    return !layout.names().isEmpty()
        && cells.stream().allMatch(Header::mayBeName)
        && (cells.toString().equalsIgnoreCase(layout.names().toString()) || layout.isHeader(row));
  }

  private void leaveOut(String part) {
    if (leftOut.size() < MOST_LEFT_OUT) {
      leftOut.add(part);
    }
  }

  /** The lines so far that were not read, although they may be rows. */
  public List<String> leftOut() {
    return List.copyOf(leftOut);
  }

  /** The line of the row that was given last. */
  public long line() {
    return line;
  }

  /** Takes note of a number in that row. */
  public void note(String number) {
    marks.note(number, line);
  }

  /** A number in that row, with a decimal point. */
  public String withPoint(String cell) {
    return marks.withPoint(cell, line);
  }

  /** See {@link DecimalMarks#requireClear}. */
  public Optional<String> requireClearMarks() {
    return marks.requireClear();
  }

  /** An error in that row. */
  public CaseFailure error(String message) {
    return lines.source().error(line, message);
  }
}
