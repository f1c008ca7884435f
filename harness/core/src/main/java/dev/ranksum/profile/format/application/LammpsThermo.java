package dev.ranksum.profile.format.application;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Setup;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The last thermodynamic output of a LAMMPS run, in the one-line, the multi-line or the YAML style.
 */
final class LammpsThermo {
  private static final Pattern CLOCK_COLUMN = Pattern.compile("Step|.*CPU.*|Elaps?ed|Elaplong");
  private static final Pattern BEFORE_HEADER =
      Pattern.compile("Per MPI rank memory allocation|Memory usage per processor");
  private static final Pattern BLOCK_START = Pattern.compile("-{4,} Step +\\d+ -");
  private static final Pattern YAML = Pattern.compile("(keywords:|-) \\[(.*)]$");
  private static final int DIGITS = 8;

  private final Scan scan;
  private List<String> header = List.of();
  private List<String> row = List.of();
  private boolean expectsHeader;

  /** The multi-line style prints fixed decimals, and the others drop trailing zeros. */
  private boolean inBlocks;

  LammpsThermo(Scan scan) {
    this.scan = scan;
  }

  /** Whether a run has started and not ended. */
  boolean isOpen() {
    return !header.isEmpty();
  }

  /** Says whether the current line is thermodynamic output. */
  boolean take() {
    List<String> fields = scan.fields();
    if (fields.isEmpty() || scan.line().startsWith("WARNING")) {
      return false;
    }
    boolean first = expectsHeader;
    expectsHeader = scan.match(BEFORE_HEADER).isPresent();
    boolean words = !scan.line().contains("=");
    List<String> items =
        scan.match(YAML).map(list -> Fields.of(list.group(2).replaceAll("[',]", " "))).orElse(null);
    if (scan.match(BLOCK_START).isPresent()) {
      start(new ArrayList<>(), new ArrayList<>(), true);
    } else if (items != null && scan.line().startsWith("keywords")) {
      start(items, List.of(), false);
    } else if (inBlocks && isPairs(fields)) {
      for (int i = 0; i < fields.size(); i += 3) {
        header.add(fields.get(i));
        row.add(fields.get(i + 2));
      }
    } else if (words
        && (fields.get(0).equals("Step")
            || (first && fields.stream().noneMatch(Fields::isNumber)))) {
      start(fields, List.of(), false);
    } else if (!inBlocks && isRow(items == null ? fields : items)) {
      row = items == null ? fields : items;
    } else {
      return false;
    }
    return true;
  }

  private void start(List<String> names, List<String> values, boolean blocks) {
    header = names;
    row = values;
    inBlocks = blocks;
  }

  private static boolean isPairs(List<String> fields) {
    for (int i = 2; i < fields.size(); i += 3) {
      if (!fields.get(i - 1).equals("=") || !isValue(fields.get(i))) {
        return false;
      }
    }
    return fields.size() % 3 == 0;
  }

  private boolean isRow(List<String> cells) {
    if (cells.isEmpty() || cells.size() != header.size()) {
      return false;
    }
    if (!startsWithStep()) {
      return cells.stream().allMatch(LammpsThermo::isValue);
    }
    boolean numbered = Fields.isDigits(cells.get(0));
    boolean numeric = cells.size() > 2 && cells.stream().skip(1).allMatch(Fields::isNumber);
    scan.requireKnown(numbered || !numeric, "the row's step is not a number");
    return numbered;
  }

  private boolean startsWithStep() {
    return !inBlocks && header.get(0).equals("Step");
  }

  private static boolean isValue(String cell) {
    return Fields.isNumber(cell) || Printed.isNotFinite(cell);
  }

  /** Puts the last row, and waits for the next run. */
  void finish(Scan.Row thermo, Setup setup) {
    Map<String, Integer> occurrences = new HashMap<>();
    for (int i = 0; i < row.size(); i++) {
      String name = header.get(i);
      String cell = row.get(i);
      if (CLOCK_COLUMN.matcher(name).matches()) {
        continue;
      }
      if (Printed.isNotFinite(cell) ? !startsWithStep() : cell.matches("[A-Za-z]+")) {
        scan.leaveOut("the thermo column " + name + " (it is " + Words.quoted(cell) + ")");
        continue;
      }
      Printed value = scan.number(cell);
      // A trajectory is chaotic, so only its user knows which of these repeat, and how closely. Old
      // releases drop the prefix of a compute or a fix, so two columns can have one name.
      thermo
          .under(setup.with("occurrence", occurrences.merge(name, 1, Integer::sum)))
          .put(
              Measure.result(name, "").gated(Gate.WHEN_NAMED),
              inBlocks ? value : value.withDigits(DIGITS),
              Scan.ONE);
    }
    start(List.of(), List.of(), false);
  }
}
