package dev.ranksum.profile.format.generic;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.input.CsvLine;
import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.format.Table;
import dev.ranksum.text.Spreadsheet;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Reader;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * A table with a header row. Titles above the header and empty rows are passed over, and the header
 * decides the separator.
 */
public final class CsvFormat implements Format {
  private static final String SEPARATORS = ",;\t|";

  /** A row of dashes, or the fence of a table that was copied from Markdown. */
  private static final Pattern RULE = Pattern.compile("[-=:,;|\\s]*+|```\\w*\\s*");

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
          new Sheet(lines, records, new CsvRows(lines, records, table, sink, totals)).read();
        }
      }
      table.sendTo(sink);
    };
  }

  private static final class Sheet {
    private final Lines lines;
    private final Records records;
    private final CsvRows body;
    private List<String> header = List.of();
    private char separator = ',';
    private boolean sure;
    private int rows;

    Sheet(Lines lines, Records records, CsvRows body) {
      this.lines = lines;
      this.records = records;
      this.body = body;
    }

    void read() throws IOException {
      for (String line = lines.next(); line != null; line = lines.next()) {
        if (line.chars()
                .allMatch(c -> Character.isWhitespace(c) || c == '"' || SEPARATORS.indexOf(c) >= 0)
            || RULE.matcher(line).matches()) {
          continue;
        }
        if (rows == 0 && takeAsUnits(line)) {
          sure = true;
        } else if (!sure && (header.isEmpty() || !fitsHeader(line))) {
          tryAsHeader(line);
        } else if (!line.startsWith("#")) {
          addRow(
              CsvLine.cells(withContinuations(line), separator)
                  .orElseThrow(() -> lines.error("a quote is not closed, or text follows it.")));
        }
      }
      if (rows == 0) {
        throw lines.error("there is no table: a header row, and rows of numbers beneath it.");
      }
    }

    /**
     * A row that names a known column is the header. Else it is the last row of words before the
     * numbers start.
     */
    private void tryAsHeader(String line) {
      String text = line.replaceFirst("^#\\s*", "");
      header = List.of();
      for (int i = 0; i < SEPARATORS.length(); i++) {
        char candidate = SEPARATORS.charAt(i);
        List<String> names = CsvLine.cells(text, candidate).orElse(List.of());
        if (filled(names) > filled(header)) {
          header = names;
          separator = candidate;
        }
      }
      sure =
          header.stream().anyMatch(records::isKnown)
              && header.stream().noneMatch(CsvRows::isNumeric);
      if (header.stream().anyMatch(CsvRows::isNumeric)) {
        header = List.of();
      }
    }

    /** A row of units may stand beneath the header. */
    private boolean takeAsUnits(String line) {
      List<String> units =
          CsvLine.cells(line, separator).orElse(List.of()).stream()
              .map(cell -> cell.replaceAll("^[(\\[]|[)\\]]$|^-$", ""))
              .toList();
      if (units.size() != header.size()
          || filled(units) == 0
          || !units.stream().allMatch(unit -> unit.isBlank() || Unit.find(unit).isPresent())) {
        return false;
      }
      List<String> names = header;
      header =
          IntStream.range(0, names.size())
              .mapToObj(
                  i ->
                      units.get(i).isBlank()
                          ? names.get(i)
                          : names.get(i) + " (" + units.get(i) + ")")
              .toList();
      return true;
    }

    private boolean fitsHeader(String line) {
      return CsvLine.cells(line, separator)
          .filter(
              cells ->
                  cells.size() >= needed()
                      && filled(cells) <= header.size()
                      && cells.stream()
                          .anyMatch(
                              cell -> CsvRows.isNumeric(cell) || Quantity.of(cell).isPresent()))
          .isPresent();
    }

    /** How many cells a row must have. */
    private int needed() {
      return filled(header.stream().filter(name -> !body.isRemark(name)).toList());
    }

    private void addRow(List<String> cells) {
      sure = true;
      List<String> names = header.stream().map(Records::plain).toList();
      if (cells.stream().map(Records::plain).toList().equals(names)) {
        return;
      }
      for (String column : rows++ == 0 ? records.required() : List.<String>of()) {
        if (!names.contains(column)) {
          throw lines.error(
              "the header has no column "
                  + Words.quoted(column)
                  + ". "
                  + Suggestion.among(column, names));
        }
      }
      List<Records.Field> fields =
          IntStream.range(0, header.size())
              .filter(i -> !header.get(i).isBlank())
              .filter(i -> i < cells.size() || body.isRemark(header.get(i)))
              .mapToObj(
                  i ->
                      new Records.Field(
                          header.get(i),
                          i < cells.size() ? Spreadsheet.unguarded(cells.get(i)) : "",
                          false))
              .toList();
      // The row of a failed benchmark lacks the cells of its counters.
      ReportedError.requireNone(fields, lines::error);
      if (body.takeAsTotal(fields)) {
        return;
      }
      for (int i = 0; i < Math.max(cells.size(), header.size()); i++) {
        boolean named = i < header.size() && !header.get(i).isBlank();
        if (named
            ? i >= cells.size() && !body.isRemark(header.get(i))
            : i > 0 && i < cells.size() && !cells.get(i).isBlank()) {
          throw lines.error(
              "the row has "
                  + Words.count(cells.size(), "cell")
                  + " and the header "
                  + filled(header)
                  + ". Quote a cell that holds the separator, and write the table to a file of its own if other output mixes in.");
        }
      }
      body.add(fields);
    }

    /** A quoted cell may hold line ends. */
    private String withContinuations(String line) throws IOException {
      StringBuilder row = new StringBuilder(line);
      for (int added = 0;
          added < 20 && line.contains("\"") && CsvLine.cells(row.toString(), separator).isEmpty();
          added++) {
        row.append('\n').append(requireNonNullElse(lines.next(), ""));
      }
      return row.toString();
    }

    private static int filled(List<String> cells) {
      return (int) cells.stream().filter(cell -> !cell.isBlank()).count();
    }
  }
}
