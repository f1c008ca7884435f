package dev.ranksum.profile.format.generic;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.input.table.TextTable;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Table;
import dev.ranksum.text.Spreadsheet;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A table with a header row. */
public final class CsvFormat implements Format {
  private static final Pattern OWN_HEADER =
      Pattern.compile(
          "(?i)(?=.*\\b(region|measure)\\b)(?=.*\\bvalue\\b)[\\w\"() \\[\\]]*([,;\t|][\\w\"() \\[\\]]*+)++");

  @Override
  public String name() {
    return "csv";
  }

  @Override
  public List<String> keys() {
    return Stream.concat(Records.KEYS.stream(), Stream.of("totals")).toList();
  }

  @Override
  public boolean isMarkedBy(String line) {
    return line.length() < 200 && OWN_HEADER.matcher(line).matches();
  }

  @Override
  public boolean isSuggestedBy(Source source) {
    return source.hasExtension("csv", "tsv");
  }

  @Override
  public Reader configure(Settings settings) {
    Records records = new Records(settings);
    boolean totals = settings.flag("totals").orElse(false);
    return (sources, sink) -> {
      Table table = new Table();
      for (Source source : sources) {
        try (Lines lines = new Lines(source)) {
          read(lines, records, table, sink, totals);
        }
      }
      table.sendTo(sink);
    };
  }

  private static void read(Lines lines, Records records, Table table, Sink sink, boolean totals)
      throws IOException {
    Supplier<CaseFailure> none =
        () -> lines.error("there is no table: a header row, and rows of numbers beneath it.");
    TextTable text =
        TextTable.byHeader(lines, records::isKnown, records::isRemark).orElseThrow(none);
    List<String> cells = text.next();
    if (cells == null) {
      throw none.get();
    }
    List<String> header = text.names();
    List<String> names = header.stream().map(Records::plain).toList();
    for (String column : records.required()) {
      if (!names.contains(column)) {
        throw text.error(
            "the header has no column "
                + Words.quoted(column)
                + ". "
                + Suggestion.among(column, names));
      }
    }
    CsvRows body = new CsvRows(text, records, table, sink, totals);
    for (; cells != null; cells = text.next()) {
      List<Records.Field> fields = fields(header, cells, records);
      // The row of a failed benchmark lacks the cells of its counters.
      BenchmarkRuns.requireNoError(fields, text::error);
      if (!body.takeAsTotal(fields)) {
        requireFit(header, cells, records, text);
        body.add(fields);
      }
    }
    text.requireClearMarks().ifPresent(sink::note);
    text.leftOut().forEach(sink::leftOut);
  }

  private static List<Records.Field> fields(
      List<String> header, List<String> cells, Records records) {
    return IntStream.range(0, header.size())
        .filter(i -> !header.get(i).isBlank())
        .filter(i -> i < cells.size() || records.isRemark(header.get(i)))
        .mapToObj(
            i ->
                new Records.Field(
                    header.get(i),
                    i < cells.size() ? Spreadsheet.unguarded(cells.get(i)) : "",
                    false))
        .toList();
  }

  private static void requireFit(
      List<String> header, List<String> cells, Records records, TextTable text) {
    for (int i = 0; i < Math.max(cells.size(), header.size()); i++) {
      boolean named = i < header.size() && !header.get(i).isBlank();
      if (named
          ? i >= cells.size() && !records.isRemark(header.get(i))
          : i > 0 && i < cells.size() && !cells.get(i).isBlank()) {
        throw text.error(
            "the row has "
                + Words.count(cells.size(), "cell")
                + " and the header "
                + header.stream().filter(name -> !name.isBlank()).count()
                + ". Quote a cell that holds the separator, and write the table to a file of its own if other output mixes in.");
      }
    }
  }
}
