package dev.ranksum.field.read.table;

import dev.ranksum.field.array.Variable;
import dev.ranksum.input.Source;
import dev.ranksum.input.table.TextTable;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Dimension;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The rows of a table, which is held whole. */
final class CellTable {
  /** Two tables of this size fit into a heap of 256 MB. */
  private static final long MOST_CELLS = 5_000_000;

  private static final int LETTERS_A_CELL = 4;

  private final Source source;
  private final TextTable text;
  private final List<String> header;
  private final List<CellColumn> columns;
  private long firstLine;
  private int rows;
  private long room = MOST_CELLS;

  CellTable(Source source, TextTable text) {
    this.source = source;
    this.text = text;
    header = text.names();
    columns = Stream.generate(CellColumn::new).limit(text.width()).toList();
  }

  void add(List<String> cells) {
    firstLine = rows == 0 ? text.line() : firstLine;
    if (cells.size() != columns.size()) {
      throw text.error(
          "the row has %s, and that in line %s has %s. Is the file cut short, or did two numbers run together? Start a line that is no row with #."
              .formatted(Words.count(cells.size(), "cell"), firstLine, columns.size()));
    }
    for (int i = 0; i < cells.size(); i++) {
      String cell = cells.get(i);
      if (columns.get(i).add(cell, text.line())) {
        text.note(cell);
      } else {
        room -= cell.length() / LETTERS_A_CELL;
      }
    }
    rows++;
    room -= cells.size();
    if (room < 0) {
      throw text.error(
          "the table has more than 5,000,000 cells. Write a file a step, or use NetCDF, HDF5, .npy or raw binary, which have no limit.");
    }
  }

  /** Gives a column with no name, or with that of an earlier one, its index. */
  private static List<String> distinct(List<String> names) {
    Set<String> taken = new LinkedHashSet<>();
    for (String name : names) {
      String unique = name;
      while (unique.isEmpty() || !taken.add(unique)) {
        unique = (unique + " column " + taken.size()).strip();
      }
    }
    return List.copyOf(taken);
  }

  List<Variable> variables() {
    text.requireClearMarks();
    boolean named = !header.isEmpty();
    List<String> wanted = new ArrayList<>(named ? header : Collections.nCopies(columns.size(), ""));
    wanted.add("title");
    List<String> names = distinct(wanted);
    List<Variable> variables = new ArrayList<>(named ? List.of() : List.of(matrix()));
    for (int i = 0; i < columns.size(); i++) {
      CellColumn column = columns.get(i);
      if (named ? !isPadding(i) : column.hasWords() || column.isWide()) {
        variables.add(column.asVariable(names.get(i), source));
      }
    }
    if (!text.title().isEmpty()) {
      CellColumn title = new CellColumn();
      text.title().forEach(number -> title.add(number, 1));
      variables.add(title.asVariable(names.get(columns.size()), source));
    }
    return variables;
  }

  /** A separator may start or end every line. */
  private boolean isPadding(int column) {
    return columns.get(column).isEmpty()
        && (header.isEmpty()
            ? column == 0 || column == columns.size() - 1
            : header.get(column).isEmpty());
  }

  /** A column of words keeps its place, as fill values. */
  private Variable matrix() {
    List<CellColumn> kept =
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
