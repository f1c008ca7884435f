package dev.ranksum.profile.format.generic;

import dev.ranksum.input.table.Cell;
import dev.ranksum.input.table.Quantity;
import dev.ranksum.input.table.TextTable;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Table;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Sorts out what people add to a table: columns of remarks, rows of totals, and units in cells.
 * Names and places decide, and never the numbers, so that each launch gives the same metrics.
 */
final class CsvRows {
  private static final Pattern TOTAL =
      Pattern.compile("(?i)\\W*(grand |sub[- ]?)?totals?( \\(.*\\))?\\W*");
  private static final Pattern MEASURE = Pattern.compile("(.*[_ ])?(time|seconds)|calls|bytes");
  private static final List<String> LISTING = List.of("labels", "thread", "measure", "value");

  private final TextTable text;
  private final Records records;
  private final Table table;
  private final Sink sink;
  private final boolean keepsTotals;

  /** For each column that has had no number yet, the error that it is if one follows. */
  private final Map<String, CaseFailure> textColumns = new LinkedHashMap<>();

  /** For each measure whose header has no unit, whether its cells have one. */
  private final Map<String, Boolean> unitInCells = new HashMap<>();

  private boolean first = true;

  /** A total that opens the table is a timer around the others. */
  private String rootTimer = "";

  CsvRows(TextTable text, Records records, Table table, Sink sink, boolean keepsTotals) {
    this.text = text;
    this.records = records;
    this.table = table;
    this.sink = sink;
    this.keepsTotals = keepsTotals;
  }

  /** Says whether the row is a total of others, and then leaves it out. */
  boolean takeAsTotal(List<Records.Field> fields) {
    Optional<Records.Field> found = totalCell(fields);
    if (found.isEmpty() || keepsTotals || isListing(fields)) {
      return false;
    }
    Records.Field cell = found.get();
    String word = cell.text().strip();
    rootTimer = first ? word : rootTimer;
    // Ranksum's own name for the whole run is no sum of rows either.
    boolean wholeRun = word.equals("total") && records.namesRegion(cell);
    boolean isPicked = !records.identifies(cell) && records.keepsLastOrLargest();
    if (word.equals(rootTimer) || wholeRun || isPicked) {
      return false;
    }
    sink.leftOut("the row " + Words.quoted(word) + " (totals: true reads it)");
    return true;
  }

  /** Every row that {@code ranksum show --csv} writes is a measurement. */
  private static boolean isListing(List<Records.Field> fields) {
    return fields.stream().map(Records.Field::name).toList().containsAll(LISTING);
  }

  private Optional<Records.Field> totalCell(List<Records.Field> fields) {
    Optional<Records.Field> leading =
        fields.stream().filter(one -> !one.text().isBlank()).findFirst();
    return fields.stream()
        .filter(
            one ->
                records.namesRegion(one)
                    || records.namesRank(one)
                    || one.equals(leading.orElse(null)))
        .filter(one -> TOTAL.matcher(one.text()).matches())
        .filter(one -> !Records.plain(one.name()).equals("measure"))
        .findFirst();
  }

  void add(List<Records.Field> fields) {
    List<String> names = fields.stream().map(field -> Records.plain(field.name())).toList();
    List<Records.Field> kept = new ArrayList<>();
    boolean hasValue = false;
    for (Records.Field field : fields) {
      if (!records.isMeasure(field, names)) {
        noteRemarkAsLabel(field);
        kept.add(field);
      } else if (!isText(field, fields, names)) {
        requireLikeUnits(field, fields);
        kept.add(field);
        hasValue = true;
      }
    }
    first = false;
    records.add(
        table, hasValue ? kept : fields, "", Meaning.Use.VALUE, text::withPoint, this::error);
  }

  /** Beside a column {@code value}, a remark may be all that tells two rows apart. */
  private void noteRemarkAsLabel(Records.Field field) {
    if (first && records.required().isEmpty() && records.isRemark(field.name())) {
      sink.note(
          "the column "
              + Words.quoted(field.name())
              + " is read as a label, so editing it renames a metric. To leave it out, list the labels under \"labels\".");
    }
  }

  private CaseFailure error(String cause) {
    return text.error(
        cause.contains("comes more than once") && !textColumns.isEmpty()
            ? cause
                + " Is one of these a label: "
                + Words.some(textColumns.keySet(), 5)
                + "? Name it under \"labels\" or \"region_from\"."
            : cause);
  }

  /** A column of text is left out. One that has both text and numbers is a damaged measure. */
  private boolean isText(Records.Field field, List<Records.Field> fields, List<String> names) {
    String name = Records.plain(field.name());
    if (!records.takesAllFields() || names.contains("value")) {
      return false;
    }
    boolean number = Cell.holdsNumber(field.text());
    CaseFailure earlier = textColumns.get(name);
    if (earlier != null && number && !records.isRemark(name)) {
      throw earlier;
    }
    if (first && !number && mayBeText(field, fields)) {
      textColumns.put(
          name,
          text.error(
              Words.quoted(name)
                  + " is "
                  + Words.quoted(field.text())
                  + ", which is not a number, and a later row has one. Mend the cell, or name the measures under \"values\"."));
      sink.leftOut("the column " + Words.quoted(field.name()) + " (it holds no numbers)");
    }
    return textColumns.containsKey(name);
  }

  /** Text that leads a row without a region or labels is its name, which only the user can say. */
  private boolean mayBeText(Records.Field field, List<Records.Field> fields) {
    String name = Records.plain(field.name());
    boolean isName = field.equals(fields.get(0)) && fields.stream().noneMatch(records::identifies);
    boolean meantAsNumber =
        Records.statesUnit(field.name())
            || MEASURE.matcher(name).matches()
            || field.text().matches("\\s*(\\*+|[-+(]?[\\d.,' ]+\\)?\\s*\\S{0,6})\\s*");
    return records.isRemark(name) || (!isName && !meantAsNumber);
  }

  /** Beneath {@code 12.5 ms}, a bare {@code 13.1} would be read as seconds. */
  private void requireLikeUnits(Records.Field field, List<Records.Field> fields) {
    if (Records.statesUnit(field.name()) || records.hasUnit()) {
      return;
    }
    String measure = Records.plain(field.name());
    for (Records.Field other : fields) {
      String name = Records.plain(other.name());
      if (name.endsWith("unit") && !other.text().isBlank()) {
        return;
      }
      measure = name.equals("measure") ? other.text() + " " + measure : measure;
    }
    boolean own = Quantity.of(field.text()).isPresent();
    if (Cell.holdsNumber(field.text())
        && unitInCells.computeIfAbsent(measure, unused -> own) != own) {
      throw text.error(
          "some cells of "
              + Words.quoted(measure)
              + " have a unit and others have none, here "
              + Words.quoted(field.text())
              + ". Give each a unit, or put one in the header.");
    }
  }
}
