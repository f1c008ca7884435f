package dev.ranksum.profile.format.profiler;

import static dev.ranksum.profile.format.Scan.SECONDS;
import static java.util.Objects.requireNonNull;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.input.Ranks;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.MpiCalls;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.Setup;
import dev.ranksum.profile.format.TextFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** mpiP's report. Call sites are numbered anew in each run, so they are added up by function. */
public final class MpipFormat extends TextFormat {
  private static final Pattern SECTION = Pattern.compile("@--- (.*?) ?-*$");
  private static final Pattern TABLE =
      Pattern.compile(
          "MPI Time|Aggregate (Time|(Sent Message|I/O|RMA( Origin)?) Size)|Callsite (Time|Message Sent|I/O|RMA).* stat");
  private static final Pattern STATISTIC =
      Pattern.compile("(Max|Mean|Min|Aggregate) +(\\S+) +(\\S+)");
  private static final Pattern THRESHOLD =
      Pattern.compile("@ MPIP env var *:.*-t ?0*(\\.0*)?[1-9]");
  private static final Map<String, Reduce> REDUCTIONS =
      Map.of("Max", Reduce.MAX, "Mean", Reduce.MEAN, "Min", Reduce.MIN, "Aggregate", Reduce.SUM);
  private static final Unit MILLISECONDS = Unit.named("ms");
  private static final Measure MPI_TIME =
      Measure.cost("mpi_time", Unit.SECONDS).gated(Gate.WHEN_NAMED);
  private static final int TIME_DIGITS = 3;
  private static final int BYTE_DIGITS = 4;

  public MpipFormat() {
    super("mpip", "@", "^\\W*@ mpiP\\s*$|@--- (MPI Time|Aggregate Time|Callsite Time) ");
  }

  @Override
  public boolean isComplete() {
    return true;
  }

  @Override
  protected void read(Scan scan) throws IOException {
    Report report = new Report(scan);
    String section = "";
    List<String> header = List.of();
    boolean running = false;
    boolean isTable = false;
    Set<String> sections = new HashSet<>();
    while (scan.next()) {
      Optional<MatchResult> start = scan.match(SECTION);
      List<String> cells = scan.fields();
      if (scan.line().equals("@ mpiP")) {
        scan.require(
            section.isEmpty(), "a second report starts here. Give each a file of its own.");
        running = true;
      } else if (start.isPresent()) {
        section = start.get().group(1);
        running &= !section.startsWith("End of Report");
        header = List.of();
        // With -v, the concise and the verbose report both have the aggregate tables.
        boolean known = TABLE.matcher(section).lookingAt();
        isTable = sections.add(section) && known;
        if (!known && !section.matches("(End of Report|Callsites|Task Time Statistics).*")) {
          scan.leaveOut("the section " + Words.quoted(section.replaceFirst(" \\(.*", "")));
        }
      } else if (section.isEmpty()) {
        report.takeFact(scan.line());
      } else if (section.startsWith("Task Time Statistics")) {
        scan.match(STATISTIC).ifPresent(report::addStatistic);
      } else if (isTable
          && header.isEmpty()
          && !cells.isEmpty()
          && List.of("Task", "Call", "Name").contains(cells.get(0))) {
        header = cells;
      } else if (!header.isEmpty()
          && !cells.isEmpty()
          && (scan.isUnterminated() || (cells.size() > 1 && Fields.isNumber(cells.get(1))))
          && !cells.get(0).startsWith("-")) {
        scan.requireCellFor(header, cells);
        List<String> names = header;
        report.add(
            section,
            name -> {
              scan.requireKnown(names.contains(name), "the table has no column " + name);
              return cells.get(names.indexOf(name));
            },
            names);
      }
    }
    scan.requireWhole(!running, "the line \"End of Report\" is missing");
    report.finish();
  }

  private static final class Report {
    private final Scan scan;
    private final List<Runnable> topTwenty = new ArrayList<>();
    private final BitSet tasks = new BitSet();
    private final List<Runnable> statistics = new ArrayList<>();
    private final List<Runnable> ofRanks = new ArrayList<>();
    private final List<Runnable> ofSites = new ArrayList<>();
    private final Set<String> topSites = new HashSet<>();
    private Setup setup = Setup.NONE;
    private boolean hasThreshold;
    private boolean hasCallSites;
    private boolean hasSitesOfRanks;
    private boolean omitsSites;
    private boolean lacksRanks;
    private int assignedTasks;
    private double callsOfRanks;

    Report(Scan scan) {
      this.scan = scan;
    }

    void takeFact(String line) {
      hasThreshold |= scan.match(THRESHOLD).isPresent();
      if (line.startsWith("@ Command")) {
        setup = Setup.NONE.and(line);
      } else if (line.startsWith("@ MPI Task Assignment")) {
        setup = setup.with("processes", ++assignedTasks);
      }
    }

    /** A row of the concise report, which has no single tasks. */
    void addStatistic(MatchResult cells) {
      Scan.Row row = application().reduced(requireNonNull(REDUCTIONS.get(cells.group(1))));
      Printed application = scan.number(cells.group(2));
      Printed inMpi = scan.number(cells.group(3));
      statistics.add(
          () -> {
            row.put(Measure.TIME_INCLUSIVE, application, SECONDS);
            row.put(MPI_TIME, inMpi, SECONDS);
          });
    }

    private Scan.Row application() {
      return scan.row("application").under(setup);
    }

    void add(String section, UnaryOperator<String> cell, List<String> header) {
      if (section.startsWith("MPI Time")) {
        addTask(cell);
      } else if (section.startsWith("Aggregate Time")) {
        addAggregate(cell, header.contains("Count"));
      } else if (section.startsWith("Aggregate")) {
        Scan.Row row = function(cell, "Call").reduced(Reduce.SUM);
        Printed total = scan.number(cell.apply("Total")).withDigits(TIME_DIGITS);
        double resolution = Fields.isDigits(cell.apply("Total")) ? 0 : total.resolution(Scan.ONE);
        topTwenty.add(() -> row.add(Measure.BYTES, total.value(Scan.ONE), resolution));
      } else if (!header.contains("Rank")) {
        hasCallSites = true;
        omitsSites |= section.startsWith("Callsite Time") && !topSites.contains(cell.apply("Site"));
      } else if (section.startsWith("Callsite Time")) {
        addCallSite(cell);
      } else if (!cell.apply("Rank").equals("*")) {
        String sum = cell.apply("Sum");
        function(cell, "Name")
            .rank(scan.rank(cell.apply("Rank")))
            .add(
                Measure.BYTES,
                scan.number(sum).value(Scan.ONE),
                Fields.isDigits(sum)
                    ? 0
                    : scan.number(sum).withDigits(BYTE_DIGITS).resolution(Scan.ONE));
      }
    }

    /** Rank {@code *} is the sum of the others, and never added to them. */
    private void addTask(UnaryOperator<String> cell) {
      boolean all = cell.apply("Task").equals("*");
      Printed application = time(cell.apply("AppTime"));
      Printed inMpi = time(cell.apply("MPITime"));
      Rank rank = all ? Rank.of(Reduce.SUM) : Rank.of(scan.rank(cell.apply("Task")));
      application().rank(rank).put(Measure.TIME_INCLUSIVE, application, SECONDS);
      application().rank(rank).put(MPI_TIME, inMpi, SECONDS);
      if (rank instanceof Rank.One task) {
        tasks.set(task.number());
        scan.sink.runTime(application.value(SECONDS));
        scan.row(MetricKey.OUTSIDE_MPI)
            .rank(rank)
            .add(
                Measure.TIME,
                Math.max(0, SECONDS.toBase(application.number().subtract(inMpi.number()))),
                application.resolution(SECONDS));
      }
    }

    private void addAggregate(UnaryOperator<String> cell, boolean counted) {
      Scan.Row row = function(cell, "Call").reduced(Reduce.SUM);
      Printed time = time(cell.apply("Time"));
      topSites.add(cell.apply("Site"));
      row.with("site", cell.apply("Site")).detail("site_time", cell.apply("Time"), MILLISECONDS);
      topTwenty.add(
          () -> row.add(Measure.TIME, time.value(MILLISECONDS), time.resolution(MILLISECONDS)));
      if (counted) {
        double calls = scan.number(cell.apply("Count")).value(Scan.ONE);
        row.with("site", cell.apply("Site"))
            .detail("site_calls", cell.apply("Count"), Unit.named("count"));
        topTwenty.add(() -> row.add(Measures.UNSTEADY_CALLS, calls, 0));
      }
    }

    private void addCallSite(UnaryOperator<String> cell) {
      hasSitesOfRanks = true;
      Printed calls = scan.number(cell.apply("Count"));
      if (cell.apply("Rank").equals("*")) {
        scan.requireWhole(
            hasThreshold || calls.value(Scan.ONE) == callsOfRanks,
            "the ranks' counts of this call site do not add up to its total");
        lacksRanks |= calls.value(Scan.ONE) != callsOfRanks;
        callsOfRanks = 0;
        hold(ofSites, function(cell, "Name").reduced(Reduce.SUM), cell, calls);
      } else {
        callsOfRanks += calls.value(Scan.ONE);
        hold(ofRanks, function(cell, "Name").rank(scan.rank(cell.apply("Rank"))), cell, calls);
      }
    }

    /** Under a threshold, only the end shows whether the ranks' rows are all there. */
    private void hold(
        List<Runnable> rows, Scan.Row row, UnaryOperator<String> cell, Printed calls) {
      Printed mean = time(cell.apply("Mean"));
      Measure counted = MpiCalls.calls("MPI_" + cell.apply("Name"));
      if (hasThreshold) {
        rows.add(() -> addCalls(row, counted, calls, mean));
      } else if (!cell.apply("Rank").equals("*")) {
        addCalls(row, counted, calls, mean);
      }
    }

    private static void addCalls(Scan.Row row, Measure counted, Printed calls, Printed mean) {
      row.add(
          Measure.TIME,
          MILLISECONDS.toBase(calls.number().multiply(mean.number())),
          calls.value(Scan.ONE) * mean.resolution(MILLISECONDS));
      row.add(counted, calls.value(Scan.ONE), 0);
    }

    void finish() {
      if (tasks.isEmpty()) {
        statistics.forEach(Runnable::run);
      } else {
        Ranks.requireAll(tasks.stream(), scan.sink.expectedRanks(), scan.source());
      }
      if (hasSitesOfRanks) {
        (lacksRanks ? ofSites : ofRanks).forEach(Runnable::run);
        if (lacksRanks) {
          scan.sink.incomplete();
          scan.sink.note(
              "mpiP's threshold (-t) hides the rows of some ranks, so times and calls are sums over all ranks.");
        }
        return;
      }
      topTwenty.forEach(Runnable::run);
      scan.sink.incomplete();
      if (!hasCallSites) {
        scan.sink.note(
            "the report has no call-site statistics, so the times are those of its top twenty sites only.");
      } else if (omitsSites) {
        scan.leaveOut("the call sites beyond the top twenty of a concise report (run without -c)");
      }
    }

    private Scan.Row function(UnaryOperator<String> cell, String column) {
      return scan.row("MPI_" + cell.apply(column));
    }

    private Printed time(String text) {
      return scan.number(text.equals("0") ? "0.000000" : text).withDigits(TIME_DIGITS);
    }
  }
}
