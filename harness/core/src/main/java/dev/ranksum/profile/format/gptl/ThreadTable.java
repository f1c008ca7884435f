package dev.ranksum.profile.format.gptl;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.Tail;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The timers of one thread. Each is indented beneath a parent, but holds the time of all calls. */
final class ThreadTable {
  static final Pattern HEADER = Pattern.compile("(?<![^ ])(?:On +)?Called +Recurse +\\w");

  /** Headings of two words. */
  private static final Pattern ODD_HEADING = Pattern.compile("UTR Overhead|%_of_ *\\S+");

  private static final Pattern TOTAL_CALLS = Pattern.compile("Total calls *= *(\\S+)");
  private static final Set<String> READ =
      Set.of("On", "Called", "Recurse", "Wall", "Wallclock", "usr+sys");

  /**
   * A row.
   *
   * @param parent empty for an outermost timer
   * @param shared whether it has other parents too
   */
  record Timer(
      String name,
      String parent,
      boolean shared,
      Printed calls,
      Printed wall,
      Optional<Printed> cpu) {}

  private record Open(int indent, String name) {}

  final Map<String, Timer> timers = new LinkedHashMap<>();
  final Set<String> running = new LinkedHashSet<>();
  final Set<String> leftOut = new LinkedHashSet<>();

  private final Set<String> explainedChildren = new HashSet<>();
  private final Set<String> parentsOfShared = new HashSet<>();
  private final Deque<Open> open = new ArrayDeque<>();
  private final PrintedReport report;
  private final List<String> columns;

  /** Starts at the header. */
  ThreadTable(PrintedReport report) {
    this.report = report;
    columns = Fields.of(ODD_HEADING.matcher(report.line()).replaceAll(ThreadTable::oneWord));
    columns.stream().filter(column -> !READ.contains(column)).forEach(leftOut::add);
    if (!columns.contains("Wall") && !columns.contains("Wallclock")) {
      throw report.error("the table has no wall time. Leave GPTL's option GPTLwall on.");
    }
  }

  private static String oneWord(MatchResult heading) {
    return Matcher.quoteReplacement(heading.group().replace(' ', '_'));
  }

  /** CIME prints names in quotes. */
  static String unquoted(String name) {
    return name.length() > 2 && name.startsWith("\"") && name.endsWith("\"")
        ? name.substring(1, name.length() - 1)
        : name;
  }

  void read(Sink sink) throws IOException {
    for (report.nextOf("the table of timers"); ; report.nextOf("the table of timers")) {
      Matcher total = TOTAL_CALLS.matcher(report.text());
      if (total.matches()) {
        compareCalls(report.number(total.group(1)), sink);
        return;
      }
      report.requireWhole(
          !report.text().startsWith("Stats for thread"), "the table before does not end");
      if (report.hasNumbers(2)) {
        readRow();
      }
    }
  }

  private void compareCalls(Printed total, Sink sink) {
    double listed =
        timers.values().stream().mapToDouble(timer -> timer.calls().value(Scan.ONE)).sum();
    boolean exact =
        total.number().scale() == 0
            && timers.values().stream().allMatch(timer -> timer.calls().number().scale() == 0);
    if (exact && listed < total.value(Scan.ONE)) {
      sink.note("GPTL counted more calls than its tree lists, so some timers are missing from it.");
    }
  }

  private void readRow() {
    String text = report.text();
    char mark = text.startsWith("* ") || text.startsWith("! ") ? text.charAt(0) : ' ';
    String row = mark == ' ' ? text : text.substring(1).stripLeading();
    int indent = report.indent() + text.length() - row.length();
    Tail tail = Tail.of(row, columns.size()).orElseThrow(() -> report.unknownRow("GPTL"));
    Map<String, String> cells = new HashMap<>();
    for (int i = 0; i < columns.size(); i++) {
      cells.putIfAbsent(columns.get(i), tail.cells().get(i));
    }
    String on = cells.getOrDefault("On", "-");
    String wall = cells.getOrDefault("Wall", cells.getOrDefault("Wallclock", ""));
    // A row with a cell too few or too many has shifted under the headings.
    if (!on.matches("[-y]")
        || !cells.getOrDefault("Called", "").matches("\\d+|\\d\\.\\d+e\\+\\d+")
        || !cells.getOrDefault("Recurse", "").matches("-|\\d+|[\\d.]+e\\+\\d+")
        || !wall.contains(".")) {
      throw report.unknownRow("GPTL");
    }
    while (!open.isEmpty() && open.element().indent() >= indent) {
      open.pop();
    }
    String name = unquoted(tail.name());
    Timer timer =
        new Timer(
            name,
            open.isEmpty() ? "" : open.element().name(),
            mark == '*',
            report.number(cells.getOrDefault("Called", "")),
            report.number(wall),
            Optional.ofNullable(cells.get("usr+sys")).map(report::number));
    if (mark == '!' || on.equals("y")) {
      running.add(name);
    }
    // The full tree prints a timer, and all beneath it, under each of its parents.
    Timer earlier = timers.putIfAbsent(name, timer);
    if (earlier != null
        && !(earlier.wall().equals(timer.wall()) && earlier.calls().equals(timer.calls()))) {
      throw report.error("two timers are called " + Words.quoted(name) + ".");
    }
    if (timers.size() > Series.MOST) {
      throw Series.tooMany();
    }
    open.push(new Open(indent, name));
  }

  /** Takes a row of "Multiple parent info", where a child is indented and follows its parents. */
  void addRelative(String name, boolean isChild) {
    (isChild ? explainedChildren : parentsOfShared).add(unquoted(name));
  }

  /**
   * The time of each timer without its children's. It is NaN for the parents of a shared timer, as
   * GPTL does not tell how much of its time is whose.
   */
  Map<String, Double> ownTimes() {
    boolean parentsKnown =
        timers.values().stream()
            .allMatch(timer -> !timer.shared() || explainedChildren.contains(timer.name()));
    Map<String, Double> own = new HashMap<>();
    for (Timer timer : timers.values()) {
      double wall = timer.wall().value(Scan.ONE);
      boolean known = parentsKnown && !parentsOfShared.contains(timer.name());
      own.merge(timer.name(), known ? wall : Double.NaN, Double::sum);
      own.merge(timer.parent(), timer.shared() ? Double.NaN : -wall, Double::sum);
    }
    own.remove("");
    own.replaceAll((name, seconds) -> Math.max(0, seconds));
    return own;
  }
}
