package dev.ranksum.profile.format.nsys;

import dev.ranksum.input.CsvLine;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One summary of {@code nsys stats}, in columns, in a frame, or as CSV. It is known by its
 * headings, since a CSV file has no title, and the titles change between versions.
 */
final class StatsTable {
  private static final String BETWEEN = "\"?[ ,;|\t]+\"?";
  private static final Pattern HEADINGS =
      Pattern.compile(
          "(?<![^ :|\"])(?:Time ?\\(%\\)"
              + BETWEEN
              + "(?<time>Total Time|Time(?= \\())|Total)(?: \\((?<unit>[^)]{1,8})\\))?"
              + "(?<between>"
              + BETWEEN
              + ")(?:Instances|Num Calls|Calls|Count|Operations)"
              + BETWEEN
              + "(?:Avg|Average)\\b");
  private static final Pattern RULE = Pattern.compile("[-+=|:,;\"\\s]*");
  private static final Pattern NUMBER = Pattern.compile("\\d[\\d.,'\u2019\u202f ]*");
  private static final Pattern GROUPED = Pattern.compile("\\d{1,3}(?:\\D\\d{2,3})*\\D\\d{3}");

  /**
   * @param total a time or a size
   * @param category empty unless the table mixes kinds of rows
   */
  record Entry(String name, String category, Printed total, Printed count) {}

  private final PrintedReport report;
  private final char separator;
  private final List<String> headings;
  private final boolean isOfTimes;
  private final Unit unit;
  private final List<Entry> entries = new ArrayList<>();
  private double percent;

  private StatsTable(PrintedReport report, Matcher found) {
    this.report = report;
    separator =
        (char)
            found
                .group("between")
                .chars()
                .filter(c -> ",;|\t".indexOf(c) >= 0)
                .findAny()
                .orElse(' ');
    headings = cells(0);
    isOfTimes = found.group("time") != null;
    // Old versions name the unit only in the title.
    String name = Optional.ofNullable(found.group("unit")).orElse(isOfTimes ? "ns" : "KiB");
    unit =
        Unit.find(name)
            .filter(one -> one.base().equals(isOfTimes ? Unit.SECONDS : Unit.BYTES))
            .orElseThrow(() -> report.error(Words.quoted(name) + " is no unit of nsys."));
    report.requireWhole(headings.size() > totalColumn() + 3, "the table has too few headings");
  }

  static boolean startsAt(String line) {
    return (line.contains("Avg") || line.contains("Average")) && HEADINGS.matcher(line).find();
  }

  /** Reads the tables of one file. */
  static List<StatsTable> allIn(PrintedReport report) throws IOException {
    List<StatsTable> tables = new ArrayList<>();
    boolean more = report.next();
    while (more) {
      Matcher found = HEADINGS.matcher(report.text());
      if (startsAt(report.text()) && found.find()) {
        StatsTable table = new StatsTable(report, found);
        more = table.readRows();
        tables.add(table);
      } else {
        more = report.next();
      }
    }
    return tables;
  }

  /** Stops at the line after the table, and returns whether there is one. */
  private boolean readRows() throws IOException {
    boolean mayHaveEnded = false;
    boolean more = report.next();
    for (; more && !startsAt(report.text()); more = report.next()) {
      List<String> cells = cells(headings.size());
      long numbers = cells.stream().filter(NUMBER.asMatchPredicate()).count();
      if (RULE.matcher(report.text()).matches()) {
        mayHaveEnded = !entries.isEmpty();
      } else if (cells.size() == headings.size() && numbers > totalColumn() + 1) {
        // The name comes last, and these close one.
        if (!report.text().matches(".*(\"| \\||\\[CUDA [^]]+])")) {
          report.requireLineEnd();
        }
        add(cells);
        mayHaveEnded = false;
      } else if (!mayHaveEnded && (numbers > 0 || report.hasNumbers(3))) {
        throw report.unknownRow("nsys");
      } else {
        break;
      }
    }
    report.requireWhole(!entries.isEmpty(), "the table has no rows");
    // The table has no end mark, but its shares tell whether rows are lost or added.
    report.requireWhole(
        !isOfTimes || Math.abs(percent - 100) <= 0.1 * entries.size(),
        "the rows' percentages add up to " + Numbers.percent(percent / 100) + ", and not to 100");
    return more;
  }

  private void add(List<String> cells) {
    // A share and a mean size always have decimals, and so show the locale's mark.
    boolean hasComma = cells.get(isOfTimes ? 0 : 2).matches(".*,\\d+");
    Printed count = number(cells.get(totalColumn() + 1), hasComma);
    String name = cells.get(cells.size() - 1);
    if (count.number().stripTrailingZeros().scale() > 0 || name.isEmpty()) {
      throw report.unknownRow("nsys");
    }
    percent += isOfTimes ? number(cells.get(0), hasComma).value(Scan.ONE) : 0;
    int category = headings.indexOf("Category");
    entries.add(
        new Entry(
            name,
            category < 0 ? "" : cells.get(category),
            number(cells.get(totalColumn()), hasComma),
            count));
  }

  private Printed number(String cell, boolean hasComma) {
    String[] parts = cell.split(hasComma ? "," : "\\.", 2);
    boolean isGrouped = NUMBER.matcher(cell).matches() && GROUPED.matcher(parts[0]).matches();
    String whole = isGrouped ? parts[0].replaceAll("\\D", "") : parts[0];
    if (!whole.matches("\\d+")) {
      throw report.unknownRow("nsys");
    }
    return report.number(parts.length > 1 ? whole + "." + parts[1] : whole);
  }

  /** The last of so many is a name, which may hold anything. */
  private List<String> cells(int most) {
    String text = report.text();
    Stream<String> cells =
        switch (separator) {
          case ' ' -> Stream.of(text.split(" {2,}", most));
          case '|' -> Stream.of(text.replaceAll("^\\||\\|$", "").split("\\|", most));
          default -> CsvLine.cells(text, separator).orElse(List.of()).stream();
        };
    return cells.map(String::strip).toList();
  }

  private int totalColumn() {
    return isOfTimes ? 1 : 0;
  }

  boolean isOfTimes() {
    return isOfTimes;
  }

  Unit unit() {
    return unit;
  }

  List<Entry> entries() {
    return entries;
  }

  /** The heading of the counts, such as "Instances". */
  String counted() {
    return headings.get(totalColumn() + 1);
  }

  /** The headings that follow the statistics, such as "Style, Range". */
  String subject() {
    return String.join(
        ", ",
        headings.stream()
            .skip(totalColumn() + 2L)
            .filter(heading -> !heading.matches("(Av|Med|Min|Max|StdDev).*"))
            .toList());
  }
}
