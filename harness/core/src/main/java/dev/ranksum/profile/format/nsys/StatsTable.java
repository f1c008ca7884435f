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
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * One summary of {@code nsys stats}, in columns, in a frame, or as CSV. It is known by its
 * headings, since a CSV file has no title, and the titles change between versions.
 */
final class StatsTable {
  private static final String SHARE = "time ?\\(%\\)";
  private static final String UNIT = "(?: \\(([^)%]{1,8})\\))";
  private static final String TIME = "total time" + UNIT + "?|time" + UNIT;
  private static final String SIZE = "total" + UNIT + "?";
  private static final String COUNT = "instances|num calls|calls|count|operations";
  private static final String MEAN = "(?:avg|average)" + UNIT + "?";
  private static final String NAME = "name|operation";

  /** With one of these, a name may have several rows, and they repeat those of another table. */
  private static final String SUBDIVISION = "gridxyz|blockxyz|source|style|(nvtx )?range|pid|tid";

  private static final Pattern HAS_SHARE = heading(SHARE);
  private static final Pattern HAS_TIME = heading(TIME);
  private static final Pattern HAS_SIZE = heading(SIZE);
  private static final Pattern HAS_COUNT = heading(COUNT);
  private static final Pattern HAS_MEAN = heading(MEAN);
  private static final Pattern IN_BRACKETS = Pattern.compile(UNIT);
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
  private final int shareColumn;
  private final int totalColumn;
  private final int countColumn;
  private final int meanColumn;
  private final int nameColumn;
  private final int categoryColumn;
  private final Unit unit;
  private final List<Entry> entries = new ArrayList<>();
  private double percent;
  private boolean mayEndInAName;

  private StatsTable(PrintedReport report) {
    this.report = report;
    separator = separatorOf(report.text());
    headings = cells(0);
    isOfTimes = hasTimes(report.text());
    shareColumn = column(SHARE);
    totalColumn = column(isOfTimes ? TIME : SIZE);
    countColumn = column(COUNT);
    meanColumn = column(MEAN);
    nameColumn = column(NAME) < 0 ? headings.size() - 1 : column(NAME);
    categoryColumn = column("category");
    report.requireWhole(
        totalColumn >= 0
            && countColumn >= 0
            && meanColumn >= 0
            && isOfTimes == (shareColumn >= 0)
            && headings.size() > (isOfTimes ? 4 : 3),
        "the table has too few headings");
    Matcher named = IN_BRACKETS.matcher(headings.get(totalColumn));
    // Old versions name the unit only in the title.
    String name = named.find() ? named.group(1) : isOfTimes ? "ns" : "KiB";
    // No size is in bits.
    unit =
        Unit.find(isOfTimes ? name.toLowerCase(Locale.ROOT) : name.toUpperCase(Locale.ROOT))
            .filter(one -> one.base().equals(isOfTimes ? Unit.SECONDS : Unit.BYTES))
            .orElseThrow(() -> report.error(Words.quoted(name) + " is no unit of nsys."));
  }

  /** Finds a whole heading in a line, which may begin with a launcher's tag. */
  private static Pattern heading(String words) {
    return Pattern.compile(
        "(?<![^ :|\",;\t])(?:" + words + ")(?= *$| *[\",;|\t]|  )", Pattern.CASE_INSENSITIVE);
  }

  static boolean startsAt(String line) {
    return (line.contains("Av") || line.contains("av") || line.contains("AV"))
        && HAS_MEAN.matcher(line).find()
        && HAS_COUNT.matcher(line).find()
        && (hasTimes(line) || HAS_SIZE.matcher(line).find());
  }

  private static boolean hasTimes(String line) {
    return HAS_SHARE.matcher(line).find() && HAS_TIME.matcher(line).find();
  }

  private static char separatorOf(String headings) {
    return (char)
        "|\t;,"
            .chars()
            .filter(mark -> headings.chars().filter(one -> one == mark).count() >= 3)
            .findFirst()
            .orElse(' ');
  }

  /** -1 if there is none. */
  private int column(String heading) {
    return IntStream.range(0, headings.size())
        .filter(at -> headings.get(at).matches("(?i)" + heading))
        .findFirst()
        .orElse(-1);
  }

  /** Reads the tables of one file. */
  static List<StatsTable> allIn(PrintedReport report) throws IOException {
    List<StatsTable> tables = new ArrayList<>();
    boolean more = report.next();
    while (more) {
      if (startsAt(report.text())) {
        StatsTable table = new StatsTable(report);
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
      } else if (cells.size() == headings.size() && numbers > (isOfTimes ? 2 : 1)) {
        if (!report.hasLineEnd() && !report.line().matches(".*(\"| \\||[,;\t])")) {
          checkTheLastCell(cells);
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

  /** Of a file without a last line end, which a cut may have taken away. */
  private void checkTheLastCell(List<String> cells) {
    int last = cells.size() - 1;
    String cell = cells.get(last);
    if (last == nameColumn) {
      report.requireWhole(!cell.matches("\\[[^]]*"), "the last row has no line end");
      mayEndInAName = !cell.matches("\\[.*]|[^()]*\\([^()]*\\)");
    } else if (last == countColumn || last == totalColumn) {
      report.requireWhole(fitsItsMean(cells), "the last row has no line end");
    }
  }

  private boolean fitsItsMean(List<String> cells) {
    boolean hasComma = hasDecimalCommas(cells);
    double total = number(cells.get(totalColumn), hasComma).value(Scan.ONE);
    double count = number(cells.get(countColumn), hasComma).value(Scan.ONE);
    Printed mean = number(cells.get(meanColumn), hasComma);
    return Math.abs(total - count * mean.value(Scan.ONE))
        <= (count + 1) * mean.resolution(Scan.ONE);
  }

  /** A share and a mean size always have decimals, and so show the locale's mark. */
  private boolean hasDecimalCommas(List<String> cells) {
    return cells.get(isOfTimes ? shareColumn : meanColumn).matches(".*,\\d+");
  }

  private void add(List<String> cells) {
    boolean hasComma = hasDecimalCommas(cells);
    Printed count = number(cells.get(countColumn), hasComma);
    String name = cells.get(nameColumn);
    if (count.number().stripTrailingZeros().scale() > 0 || name.isEmpty()) {
      throw report.unknownRow("nsys");
    }
    percent += isOfTimes ? number(cells.get(shareColumn), hasComma).value(Scan.ONE) : 0;
    entries.add(
        new Entry(
            name,
            categoryColumn < 0 ? "" : cells.get(categoryColumn),
            number(cells.get(totalColumn), hasComma),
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

  /**
   * The last of so many may be a name, which may hold anything. Empty cells beyond it are dropped.
   */
  private List<String> cells(int most) {
    String text = report.text();
    Stream<String> cells =
        switch (separator) {
          case ' ' -> Stream.of(text.split(" {2,}", most));
          case '|' -> Stream.of(text.replaceAll("^\\||\\|$", "").split("\\|", most));
          default -> CsvLine.cells(report.line(), separator).orElse(List.of()).stream();
        };
    List<String> all = new ArrayList<>(cells.map(String::strip).toList());
    while (all.size() > most && all.get(all.size() - 1).isEmpty()) {
      all.remove(all.size() - 1);
    }
    return all;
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

  /** Whether the file ends in the last row's name, of which nothing shows that it is whole. */
  boolean mayEndInAName() {
    return mayEndInAName;
  }

  boolean countsInstances() {
    return column("instances") >= 0;
  }

  boolean hasARowForEachName() {
    return column(NAME) >= 0 && column(SUBDIVISION) < 0;
  }
}
