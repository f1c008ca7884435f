package dev.ranksum.cli.terminal;

import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.Collection;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The variables of some files for people, one a line. */
public record FieldPrinter(Terminal terminal, int top) {
  private static final int DIGITS = 6;
  private static final int WIDEST_NAME = 60;

  public void print(Collection<Field> fields) {
    int files = fields.iterator().next().snapshot().files().size();
    terminal.line(
        Field.NAME
            + ": "
            + Words.count(files, "file")
            + ", "
            + Words.count(fields.size(), "variable"));
    terminal.line("");
    terminal.table(
        Stream.concat(
                Stream.of(
                    List.of(
                        "variable",
                        "type",
                        "shape",
                        "min",
                        "mean",
                        "max",
                        "rms",
                        "NaN or inf",
                        "fill")),
                fields.stream().limit(top).map(FieldPrinter::row))
            .toList(),
        3);
    terminal.beyondTop(fields.size() - top);
  }

  private static List<String> row(Field field) {
    FieldSummary summary = field.summary();
    FieldSummary.Sizes sizes = summary.sizes();
    return Stream.of(
            Stream.of(
                Words.shortened(field.variable(), WIDEST_NAME),
                summary.type().toString(),
                summary.shape() + (summary.files() > 1 ? " in " + summary.files() + " files" : "")),
            DoubleStream.of(sizes.min(), sizes.mean(), sizes.max(), sizes.rms())
                .mapToObj(
                    value ->
                        summary.finite() == 0 || summary.type() == CellType.TEXT
                            ? "-"
                            : Numbers.quantity(value, "", DIGITS)),
            Stream.of(Long.toString(summary.notFinite()), Long.toString(summary.fills())))
        .flatMap(cells -> cells)
        .toList();
  }
}
