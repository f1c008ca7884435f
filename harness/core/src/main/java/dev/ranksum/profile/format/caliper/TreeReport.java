package dev.ranksum.profile.format.caliper;

import dev.ranksum.profile.Series;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.CallPaths;
import dev.ranksum.profile.format.timing.PrintedReport;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * A printed tree, as of {@code runtime-report}. Cells may be blank, and headings and names hold
 * blanks, so a cell is found by the column in which its heading ends.
 */
final class TreeReport {
  private static final Pattern HEADER =
      Pattern.compile(
          "(?:^|[ :])(Path) .*(?:[Tt]ime/rank|Time \\([EI]\\)|clusive time|Host Time|Time \\(sec\\)|Time +Time %)");

  /** The longest heading first, since some start with others. */
  private static final Pattern HEADING =
      Pattern.compile(
          ColumnMeaning.HEADINGS.keySet().stream()
              .filter(heading -> !heading.equals("time"))
              .sorted(Comparator.comparingInt(String::length).reversed())
              .map(heading -> heading.equals("Time") ? "Time(?= +Time %)" : Pattern.quote(heading))
              .collect(
                  Collectors.joining(
                      "|",
                      "(?<= )(?:Time %(?: \\(\\w+\\))?|Function|Kernel|Source|",
                      ")(?![^ ])")));

  private static final Set<String> NAMES = Set.of("Function", "Kernel", "Source");
  private static final String FURTHER_ROW = "|-";

  /** Exclusive shares add up to 100 % at most, but for rounding. */
  private static final double ALL = 100.5;

  private record Heading(String text, int start, int end) {}

  private final PrintedReport report;
  private final CaliperProfile profile;
  private final Optional<Boolean> declaredInclusive;
  private final int margin;

  private final int firstColumn;
  private final List<Heading> headings;
  private final List<Row> rows = new ArrayList<>();
  private final List<String> path = new ArrayList<>();
  private final Map<List<String>, Integer> occurrences = new HashMap<>();
  private final Map<List<String>, Double> shares = new HashMap<>();

  TreeReport(PrintedReport report, CaliperProfile profile, Optional<Boolean> declaredInclusive) {
    this.report = report;
    this.profile = profile;
    this.declaredInclusive = declaredInclusive;
    String header = report.line();
    margin = header.indexOf("Path");

    String afterPath = header.substring(margin + "Path".length());
    firstColumn = header.length() - afterPath.stripLeading().length();
    headings =
        HEADING
            .matcher(header)
            .results()
            .map(one -> new Heading(one.group(), one.start(), one.end()))
            .toList();
    String others = HEADING.matcher(afterPath).replaceAll("").strip().replaceAll(" +", " ");
    if (!others.isEmpty()) {
      profile.leaveOut(others);
    }
  }

  static boolean isHeader(String line) {
    return line.contains("Path ") && HEADER.matcher(line).find();
  }

  /** Reads the table, and says whether the report stands on a line that follows it. */
  boolean read() throws IOException {
    report.followThisRank();
    report.requireLineEnd();
    profile.startSource(report::error);
    boolean more = report.next();
    for (; more && !report.text().isEmpty() && !isHeader(report.line()); more = report.next()) {
      readLine();
    }
    report.requireWhole(!rows.isEmpty(), "the table has no rows");
    report.followAllRanks();
    if (isInclusive()) {
      for (Row row : rows) {
        row.values.replaceAll(
            value ->
                new Row.Value(value.column(), value.quantity().asInclusive(), value.printed()));
      }
    }
    rows.forEach(profile::add);
    profile.endSource();
    return more;
  }

  private void readLine() {
    String line = report.line();
    String label = line.substring(0, Math.min(line.length(), startOfCellAt(firstColumn)));
    boolean hasNumbers =
        headings.stream()
            .anyMatch(
                one -> !NAMES.contains(one.text()) && cellUnder(one).matches("\\d+\\.\\d{6}"));
    // A region that was filtered out has no numbers, but still stands above its children.
    int indent = report.indent() - margin;
    boolean isBare =
        label.strip().equals(report.text()) && indent >= 0 && indent / 2 <= path.size();
    if (!hasNumbers && !isBare) {
      report.requireWhole(
          !report.line().matches(".*\\d\\.\\d{6} +\\d+\\.\\d{6}.*"),
          "the row is not in line with the header");
      return;
    }
    report.requireLineEnd();
    String name = label.strip();
    if (!name.equals(FURTHER_ROW)) {
      enter(name);
    }
    if (hasNumbers) {
      readRow();
    }
  }

  private void enter(String name) {
    int indent = report.indent() - margin;
    if (name.equals("..") || name.isEmpty()) {
      throw report.error("the tree is too deep for its column. Set max_column_width=0.");
    }
    report.requireWhole(indent >= 0 && indent / 2 <= path.size(), "the row has no parent");
    if (indent / 2 >= CallPaths.DEEPEST || occurrences.size() > Series.MOST) {
      throw report.error("the tree is too deep or too large.");
    }
    if (name.contains("~~")) {
      profile.note("Caliper has shortened names. For whole ones, set max_column_width=0.");
    }
    path.subList(indent / 2, path.size()).clear();
    extend(path, name);
  }

  /** Shortened names, and regions of two kinds, may look alike. */
  private void extend(List<String> names, String name) {
    names.add(name);
    int occurrence = occurrences.merge(List.copyOf(names), 1, Integer::sum);
    if (occurrence > 1) {
      names.set(names.size() - 1, name + " #" + occurrence);
    }
  }

  private void readRow() {
    Row row = new Row(report::error);
    List<String> names = new ArrayList<>(path);
    double share = 0;
    for (int i = 0; i < headings.size(); i++) {
      Heading heading = headings.get(i);
      String cell = NAMES.contains(heading.text()) ? textUnder(i) : cellUnder(heading);
      if (cell.isEmpty()) {
        continue;
      }
      if (NAMES.contains(heading.text())) {
        extend(names, cell);
      } else if (heading.text().startsWith("Time %")) {
        share = report.number(cell.replace("%", "")).value(Scan.ONE);
      } else {
        row.addNumber(
            heading.text(), Optional.ofNullable(ColumnMeaning.HEADINGS.get(heading.text())), cell);
      }
    }
    names.forEach(row::addRegion);
    shares.put(names, share);
    rows.add(row);
  }

  /** With {@code calc.inclusive}, the times are inclusive under the same headings. */
  private boolean isInclusive() {
    if (headings.stream().noneMatch(heading -> heading.text().endsWith(" time/rank"))) {
      return false;
    }
    if (declaredInclusive.isPresent()) {
      return declaredInclusive.get();
    }
    if (shares.values().stream().mapToDouble(Double::doubleValue).sum() > ALL) {
      return true;
    }
    List<List<String>> nested = shares.keySet().stream().filter(names -> names.size() > 1).toList();
    if (!nested.isEmpty() && nested.stream().allMatch(this::fitsInItsParent)) {
      profile.note(
          "the report does not show whether its times are inclusive, and they are taken as"
              + " exclusive. Say which with inclusive: true or false.");
    }
    return false;
  }

  private boolean fitsInItsParent(List<String> names) {
    return shares.getOrDefault(names, 0.0)
        <= shares.getOrDefault(names.subList(0, names.size() - 1), 0.0);
  }

  /** A number may be wider than its heading. */
  private int startOfCellAt(int column) {
    String line = report.line();
    int start = column;
    while (start > 0
        && start < line.length()
        && line.charAt(start) != ' '
        && line.charAt(start - 1) != ' ') {
      start--;
    }
    return start;
  }

  private String cellUnder(Heading heading) {
    String line = report.line();
    int last = heading.end() - 1;
    if (last >= line.length() || line.charAt(last) == ' ') {
      return "";
    }
    int end = line.indexOf(' ', last);
    return line.substring(startOfCellAt(last), end < 0 ? line.length() : end);
  }

  private String textUnder(int heading) {
    String line = report.line();
    int end =
        heading + 1 < headings.size()
            ? startOfCellAt(headings.get(heading + 1).start())
            : line.length();
    end = Math.min(end, line.length());
    return line.substring(Math.min(headings.get(heading).start(), end), end).strip();
  }
}
