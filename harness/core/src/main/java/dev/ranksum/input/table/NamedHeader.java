package dev.ranksum.input.table;

import dev.ranksum.input.Lines;
import dev.ranksum.model.metric.Unit;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * A line that may be the header of a table among other output. One that names a known column is the
 * header. Else it is the last line of words before the numbers start.
 */
record NamedHeader(Line line, Separator separator, List<String> names, int fewest) {
  /**
   * Reads up to the first row that is no comment.
   *
   * @param isOptional whether a row may end before a column of this name
   */
  static Optional<Layout> find(Lines lines, Predicate<String> isKnown, Predicate<String> isOptional)
      throws IOException {
    List<Line> seen = new ArrayList<>();
    // The nearest first: a comment, and the line before the comments.
    List<NamedHeader> candidates = new ArrayList<>();
    for (Line line = Line.next(lines); line != null; line = Line.next(lines)) {
      Line last = line;
      seen.add(line);
      for (NamedHeader header : candidates) {
        if (!line.isComment() && (header.isAbove(line) || !header.unitsIn(line).isEmpty())) {
          return Optional.of(header.layout(seen, lines));
        }
      }
      Optional<NamedHeader> own = of(line, isKnown, isOptional);
      if (own.filter(header -> header.names.stream().anyMatch(isKnown)).isPresent()) {
        return Optional.of(own.get().layout(seen, lines));
      }
      candidates.removeIf(
          header -> !last.isComment() || (own.isPresent() && header.line.isComment()));
      own.ifPresent(header -> candidates.add(0, header));
      if (seen.size() > Layout.MOST_ABOVE) {
        if (aboveMarkedRows(candidates, seen.subList(0, 1)).isPresent()) {
          break;
        }
        seen.remove(0);
      }
    }
    Optional<NamedHeader> header = aboveMarkedRows(candidates, seen);
    return header.isEmpty() ? Optional.empty() : Optional.of(header.get().layout(seen, lines));
  }

  /** Every row may start as a comment does. */
  private static Optional<NamedHeader> aboveMarkedRows(
      List<NamedHeader> candidates, List<Line> seen) {
    return candidates.stream()
        .filter(
            header ->
                seen.stream()
                    .anyMatch(row -> row.mayBeRow(header.separator) && header.isAbove(row)))
        .findFirst();
  }

  /** With the separator that gives the most known names, or else the most names. */
  private static Optional<NamedHeader> of(
      Line line, Predicate<String> isKnown, Predicate<String> isOptional) {
    String text = line.whole().replaceFirst("^#\\s*", "");
    return Stream.of(Separator.COMMA, Separator.SEMICOLON, Separator.TAB, Separator.BAR)
        .map(
            separator -> {
              List<String> names = separator.split(text);
              return new NamedHeader(line, separator, names, filled(names, isOptional.negate()));
            })
        .max(
            Comparator.comparingInt((NamedHeader header) -> filled(header.names, isKnown))
                .thenComparingInt(header -> filled(header.names, name -> true)))
        .filter(header -> !header.names.isEmpty())
        .filter(header -> header.names.stream().noneMatch(Cell::isPrinted));
  }

  private static int filled(List<String> cells, Predicate<String> wanted) {
    return (int) cells.stream().filter(cell -> !cell.isEmpty()).filter(wanted).count();
  }

  private boolean isAbove(Line row) {
    List<String> cells = row.cells(separator, names.size());
    return row.number() > line.number()
        && cells.size() >= fewest
        && filled(cells, cell -> true) <= names.size()
        && cells.stream().anyMatch(Cell::holdsNumber);
  }

  /** Empty unless the line is a row of units. */
  private List<String> unitsIn(Line row) {
    List<String> units =
        separator.split(row.text()).stream()
            .map(cell -> cell.replaceAll("^[(\\[]|[)\\]]$|^-$", ""))
            .toList();
    return units.size() == names.size()
            && filled(units, unit -> true) > 0
            && units.stream().allMatch(unit -> unit.isBlank() || Unit.find(unit).isPresent())
        ? units
        : List.of();
  }

  private Layout layout(List<Line> seen, Lines lines) throws IOException {
    List<Line> rows = new ArrayList<>();
    List<Line> above = new ArrayList<>();
    seen.stream().filter(one -> one.number() > line.number()).forEach(rows::add);
    seen.stream().filter(one -> one.number() < line.number()).forEach(one -> above.add(0, one));
    readToRow(rows, lines);
    List<String> units = rows.isEmpty() ? List.of() : unitsIn(rows.get(rows.size() - 1));
    if (!units.isEmpty()) {
      rows.remove(rows.size() - 1);
      readToRow(rows, lines);
    }
    return new Layout(separator, names.size(), fewest, names, units, rows, above);
  }

  private void readToRow(List<Line> rows, Lines lines) throws IOException {
    while (rows.size() < Layout.MOST_ABOVE && rows.stream().allMatch(Line::isComment)) {
      Line next = Line.next(lines, separator);
      if (next == null) {
        return;
      }
      rows.add(next);
    }
  }
}
