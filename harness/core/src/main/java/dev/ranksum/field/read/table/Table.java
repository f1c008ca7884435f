package dev.ranksum.field.read.table;

import dev.ranksum.field.array.Variable;
import dev.ranksum.input.Source;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a table, which is held whole. */
final class Table {
  /** Two tables of this size fit into a heap of 256 MB. */
  private static final long MOST_CELLS = 5_000_000;

  private static final int LETTERS_A_CELL = 4;

  private final Source source;
  private final Layout layout;
  private final DecimalMarks marks;
  private final List<Column> columns;
  private final boolean labelled;
  private int rows;
  private long room = MOST_CELLS;

  Table(Source source, Layout layout) {
    this.source = source;
    this.layout = layout;
    marks = new DecimalMarks(source, layout.separator());
    columns = Stream.generate(Column::new).limit(layout.width()).toList();
    labelled =
        layout.rows().stream()
            .filter(line -> !line.isComment())
            .limit(1)
            .flatMap(line -> layout.separator().split(line.text()).stream().limit(1))
            .noneMatch(Cell::isNumber);
  }

  void add(Line line) {
    line.requireNarrow(source);
    List<String> cells = layout.separator().split(line.text());
    if (isNoRow(line, cells)) {
      return;
    }
    if (cells.size() != columns.size()) {
      throw source.error(line.number(), whyRagged(cells.size()));
    }
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      if (columns.get(i).add(cell, line.number())) {
        marks.note(cell, line.number());
      } else {
        room -= cell.length() / LETTERS_A_CELL;
      }
    }
    rows++;
    room -= cells.size();
    if (room < 0) {
      throw source.error(
          line.number(),
          "the table has more than 5,000,000 cells. Write a file a step, or use NetCDF, HDF5, .npy or raw binary, which have no limit.");
    }
  }

  /** A program may repeat its header, and a run that is resumed does. */
  private boolean isNoRow(Line line, List<String> cells) {
    if (!cells.isEmpty() && Cell.value(cells.get(0)).isPresent()) {
      return false;
    }
    if (line.isComment() && !(labelled && line.mayBeRow() && cells.size() == columns.size())) {
      return true;
    }
    return layout.isHeader(line) || (line.isComment() && cells.stream().allMatch(Cell::isWord));
  }

  private String whyRagged(int cells) {
    return cells == 0
        ? "text follows a closing quote. Double a quote that is part of a cell."
        : "the row has "
            + Words.count(cells, "cell")
            + ", and that in line "
            + layout.rows().get(0).number()
            + " has "
            + columns.size()
            + ". Is the file cut short, or did two numbers run together? Start a line that is no row with #.";
  }

  List<Variable> variables() {
    marks.requireClear();
    boolean named = !layout.names().isEmpty();
    List<String> wanted =
        new ArrayList<>(named ? layout.names() : Collections.nCopies(columns.size(), ""));
    wanted.add("title");
    List<String> names = Header.distinct(wanted);
    List<Variable> variables = new ArrayList<>(named ? List.of() : List.of(matrix()));
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      if (named ? !isPadding(i) : column.hasWords() || column.isWide()) {
        variables.add(column.asVariable(names.get(i), source));
      }
    }
    if (!layout.title().isEmpty()) {
      Column title = new Column();
      layout.title().forEach(number -> title.add(number, 1));
      variables.add(title.asVariable(names.get(columns.size()), source));
    }
    return variables;
  }

  /** A separator may start or end every line. */
  private boolean isPadding(int column) {
    return columns.get(column).isEmpty()
        && (layout.names().isEmpty()
            ? column == 0 || column == columns.size() - 1
            : layout.names().get(column).isEmpty());
  }

  /** A column of words keeps its place, as fill values. */
  private Variable matrix() {
    List<Column> kept =
        IntStream.range(0, columns.size())
            .filter(i -> !isPadding(i))
            .mapToObj(columns::get)
            .toList();
    CellType type =
        kept.stream().allMatch(column -> column.hasWords() || column.type() == CellType.INT64)
            ? CellType.INT64
            : CellType.FLOAT64;
    return new TableVariable(
        "",
        List.of(new Dimension("row", rows), new Dimension("column", kept.size())),
        type,
        (index, length, cells, at) -> {
          for (int i = 0; i < length; i++) {
            kept.get((int) index[1] + i).copy((int) index[0], type, cells, at + i);
          }
        });
  }
}
