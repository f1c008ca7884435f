package dev.ranksum.field.read.table;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.input.table.TextTable;
import java.io.IOException;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A table in text. With a header, each column is a variable; without one, the file is one nameless
 * array of rows and columns.
 */
public final class TableReader implements FieldReader {
  private record Opened(List<Variable> variables, List<String> leftOut) implements FieldFile {}

  /** Any text may be a table, and what keeps it from being one is best said with its line. */
  @Override
  public boolean recognises(byte[] head) {
    return IntStream.range(0, head.length).noneMatch(i -> head[i] >= 0 && head[i] < '\t');
  }

  @Override
  public FieldFile open(Member file) throws IOException {
    Source source = new Source(file.path(), file.name());
    try (Lines lines = new Lines(source)) {
      TextTable text = TextTable.byNumbers(lines);
      CellTable table = new CellTable(source, text);
      for (List<String> cells = text.next(); cells != null; cells = text.next()) {
        table.add(cells);
      }
      return new Opened(table.variables(), text.leftOut());
    }
  }
}
