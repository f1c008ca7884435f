package dev.ranksum.profile.format.generic;

import dev.ranksum.input.table.PrintedRow;
import dev.ranksum.input.table.Quantity;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What each column of a printed table holds. */
final class Columns {
  static final List<String> KEYS =
      List.of("columns", "separator", "values", "labels", "region_from", "rank_from");

  /** In {@code time (min)}, the bracket is a statistic and not minutes. */
  private static final Pattern TITLE =
      Pattern.compile(
          "(.*?\\S)\\s*[(\\[](?!(?i:min|max|avg|mean|median|sum|total|std\\w*|[ie][nx]cl\\w*|self)[)\\]])([^()\\[\\]]+)[)\\]]");

  private enum Use {
    REGION,
    RANK,
    THREAD,
    UNIT,
    LABEL,
    VALUE,
    NONE
  }

  private record Column(String name, String unit, Use use) {}

  /** What a collector says about the columns. */
  record Wanted(
      List<String> titles,
      Optional<Pattern> separator,
      List<String> values,
      List<String> labels,
      Optional<String> region,
      Optional<String> rank,
      boolean namesRegion) {
    static Wanted of(Settings settings) {
      Wanted wanted =
          new Wanted(
              settings.texts("columns"),
              settings.text("separator").map(text -> settings.pattern("separator", text)),
              settings.texts("values").stream().map(Columns::nameOf).toList(),
              settings.texts("labels").stream().map(Columns::nameOf).toList(),
              settings.text("region_from").map(Columns::nameOf),
              settings.text("rank_from").map(Columns::nameOf),
              settings.keys().contains("region"));
      if (!wanted.titles.isEmpty()) {
        new Columns(wanted, wanted.titles, -1)
            .requireSense(cause -> settings.error("columns", cause));
      }
      return wanted;
    }

    private Use useOf(String name) {
      if (name.equals(region.orElse("region"))) {
        return Use.REGION;
      }
      if (name.equals(rank.orElse("rank"))) {
        return Use.RANK;
      }
      if (labels.contains(name)) {
        return Use.LABEL;
      }
      return switch (name) {
        case "-" -> Use.NONE;
        case "thread" -> Use.THREAD;
        case "unit" -> Use.UNIT;
        default -> values.isEmpty() || values.contains(name) ? Use.VALUE : Use.NONE;
      };
    }
  }

  private final Wanted wanted;
  private final List<Column> columns = new ArrayList<>();

  /** Takes the column at {@code nameAt} for the region, unless it has another use. */
  private Columns(Wanted wanted, List<String> titles, int nameAt) {
    this.wanted = wanted;
    boolean hasRegion =
        titles.stream().anyMatch(title -> wanted.useOf(nameOf(title)) == Use.REGION);
    for (String title : titles) {
      Matcher parts = TITLE.matcher(title.strip());
      Use use = wanted.useOf(nameOf(title));
      boolean isName =
          columns.size() == nameAt
              && !hasRegion
              && !wanted.namesRegion
              && (use == Use.VALUE || use == Use.NONE);
      columns.add(
          new Column(
              nameOf(title), parts.matches() ? parts.group(2) : "", isName ? Use.REGION : use));
    }
  }

  /**
   * The columns that the collector lists, or else those of the table's own header.
   *
   * @param headings the lines from the table's start to its first row
   */
  static Columns of(
      Wanted wanted, List<String> headings, String firstRow, Function<String, CaseFailure> error) {
    if (!wanted.titles.isEmpty()) {
      return new Columns(wanted, wanted.titles, -1);
    }
    List<String> words = PrintedRow.cells(firstRow, wanted.separator);
    int nameAt =
        IntStream.range(0, words.size())
            .filter(i -> !PrintedRow.isNumeric(words.get(i)))
            .findFirst()
            .orElse(-1);
    String header = headings.get(headings.size() - 1).replaceFirst("^\\s*#+", "");

    List<Columns> fitting =
        PrintedRow.titles(header, wanted.separator)
            .distinct()
            .filter(titles -> !titles.stream().allMatch(Columns::isUnit))
            .map(titles -> new Columns(wanted, titles, nameAt))
            .filter(one -> one.columns.size() > 1 || words.size() == 1)
            .filter(one -> one.cells(firstRow).size() == one.columns.size())
            .toList();
    // "Timer name" above "level 2" may be one column or two.
    if (fitting.size() == 1) {
      fitting.get(0).requireSense(error);
      return fitting.get(0);
    }
    throw error.apply(
        "the line above the first row, "
            + Words.quoted(header.strip())
            + ", does not name each cell of that row beyond doubt. List them, as in columns: [region, calls, time (ms), '-'].");
  }

  private static boolean isUnit(String title) {
    return title.matches("[(\\[].*[)\\]]");
  }

  private static String nameOf(String title) {
    Matcher parts = TITLE.matcher(title.strip());
    return (parts.matches() ? parts.group(1) : title.strip()).toLowerCase(Locale.ROOT);
  }

  private void requireSense(Function<String, ? extends RuntimeException> error) {
    List<String> names = columns.stream().map(Column::name).toList();
    for (String name :
        Stream.of(
                wanted.values.stream(),
                wanted.labels.stream(),
                wanted.region.stream(),
                wanted.rank.stream())
            .flatMap(some -> some)
            .toList()) {
      if (!names.contains(name)) {
        throw error.apply(
            "no column is called " + Words.quoted(name) + ". " + Suggestion.among(name, names));
      }
    }
    for (Column column : columns) {
      if (column.use != Use.NONE && Collections.frequency(names, column.name) > 1) {
        throw error.apply(
            "two columns are called "
                + Words.quoted(column.name)
                + ". Give each its own name under \"columns\".");
      }
    }
    if (indexOf(Use.VALUE) < 0) {
      throw error.apply("no column is a measure. Name one, as in columns: [region, time (ms)].");
    }
  }

  private int indexOf(Use use) {
    return columns.stream().map(Column::use).toList().indexOf(use);
  }

  /** Whether the last cell of a row is read, so that a row that is cut could give a wrong value. */
  boolean readsLastCell() {
    return columns.get(columns.size() - 1).use != Use.NONE;
  }

  private List<String> cells(String row) {
    Optional<List<String>> separated = PrintedRow.separated(row, wanted.separator);
    if (separated.isPresent()) {
      return separated.get();
    }
    List<String> wide = PrintedRow.betweenGaps(row);
    int name = indexOf(Use.REGION);
    // Two numbers with one blank between them are two cells, even where the count would fit.
    if (wide.size() == columns.size()
        && IntStream.range(0, wide.size())
            .allMatch(
                i ->
                    i == name
                        || PrintedRow.words(wide.get(i)).stream()
                                .filter(PrintedRow::isNumeric)
                                .count()
                            < 2)) {
      return wide;
    }
    List<String> words = PrintedRow.words(row);
    boolean textFollows =
        name + 1 < columns.size()
            && List.of(Use.LABEL, Use.UNIT, Use.RANK).contains(columns.get(name + 1).use);
    return textFollows && words.size() == columns.size() ? words : PrintedRow.withName(words, name);
  }

  boolean fits(String line) {
    List<String> cells = cells(line);
    return cells.size() == columns.size() && PrintedRow.isNumeric(cells.get(indexOf(Use.VALUE)));
  }

  /** The values of one row. */
  List<Meaning.Found> read(String row, Labels ofTable, Function<String, CaseFailure> error) {
    List<String> cells = cells(row);
    if (cells.size() != columns.size()) {
      throw error.apply(
          "the row "
              + Words.quoted(row.strip())
              + " has "
              + Words.count(cells.size(), "cell")
              + ", and the table "
              + Words.count(columns.size(), "column")
              + ". If the line is no part of the table, pass over it with \"skip\", or set \"end\".");
    }
    Labels labels = ofTable;
    for (int i = 0; i < cells.size(); i++) {
      if (columns.get(i).use == Use.LABEL && !cells.get(i).isEmpty()) {
        labels = labels.with(columns.get(i).name, cells.get(i));
      }
    }
    Function<Use, String> part = use -> indexOf(use) < 0 ? "" : cells.get(indexOf(use));
    String region = part.apply(Use.REGION).replaceFirst("\\s*:$", "");
    List<Meaning.Found> values = new ArrayList<>();
    for (int i = 0; i < cells.size(); i++) {
      Column column = columns.get(i);
      if (column.use == Use.VALUE) {
        Quantity cell = Quantity.orPlain(cells.get(i));
        values.add(
            new Meaning.Found(
                cell.number(),
                region,
                labels,
                part.apply(Use.RANK),
                part.apply(Use.THREAD),
                column.name.equals("value") ? "" : column.name,
                Stream.of(cell.unit(), column.unit, part.apply(Use.UNIT))
                    .filter(unit -> !unit.isEmpty())
                    .findFirst()
                    .orElse("")));
      }
    }
    return values;
  }
}
