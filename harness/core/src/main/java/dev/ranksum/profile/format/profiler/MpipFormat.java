package dev.ranksum.profile.format.profiler;

import dev.ranksum.input.Fields;
import dev.ranksum.input.Printed;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.format.MpiCalls;
import dev.ranksum.profile.format.Ranks;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.TextFormat;
import java.io.IOException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** mpiP's report. Call sites are numbered anew in each run, so they are added up by function. */
public final class MpipFormat extends TextFormat {
  private static final Pattern SECTION = Pattern.compile("@--- (.*?) ?-*$");
  private static final Unit SECONDS = Unit.named(Unit.SECONDS);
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
      } else if (header.isEmpty()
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
              scan.requireWhole(names.contains(name), "the table has no column " + name);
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
    private boolean hasCallSites;
    private double callsOfRanks;

    Report(Scan scan) {
      this.scan = scan;
    }

    void add(String section, UnaryOperator<String> cell, List<String> header) {
      if (section.startsWith("MPI Time")) {
        addTask(cell);
      } else if (section.startsWith("Aggregate Time")) {
        addAggregate(cell, header.contains("Count"));
      } else if (section.startsWith("Callsite Time") && header.contains("Rank")) {
        addCallSite(cell);
      } else if (section.matches("Callsite (Message Sent|I/O|RMA) stat.*")
          && header.contains("Rank")
          && !cell.apply("Rank").equals("*")) {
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
      scan.row("application").rank(rank).put(Measure.TIME_INCLUSIVE, application, SECONDS);
      scan.row("application").rank(rank).put(MPI_TIME, inMpi, SECONDS);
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
      row.with("site", cell.apply("Site")).detail("site_time", cell.apply("Time"), MILLISECONDS);
      topTwenty.add(
          () -> row.add(Measure.TIME, time.value(MILLISECONDS), time.resolution(MILLISECONDS)));
      if (counted) {
        double calls = scan.number(cell.apply("Count")).value(Scan.ONE);
        row.with("site", cell.apply("Site"))
            .detail("site_calls", cell.apply("Count"), Unit.named("count"));
        topTwenty.add(() -> row.add(Measure.unsteadyCount("calls", "count"), calls, 0));
      }
    }

    private void addCallSite(UnaryOperator<String> cell) {
      hasCallSites = true;
      Printed calls = scan.number(cell.apply("Count"));
      if (cell.apply("Rank").equals("*")) {
        scan.requireWhole(
            calls.value(Scan.ONE) == callsOfRanks,
            "the ranks' counts of this call site do not add up to its total");
        callsOfRanks = 0;
        return;
      }
      callsOfRanks += calls.value(Scan.ONE);
      Printed mean = time(cell.apply("Mean"));
      Scan.Row row = function(cell, "Name").rank(scan.rank(cell.apply("Rank")));
      row.add(
          Measure.TIME,
          MILLISECONDS.toBase(calls.number().multiply(mean.number())),
          calls.value(Scan.ONE) * mean.resolution(MILLISECONDS));
      row.add(MpiCalls.calls("MPI_" + cell.apply("Name")), calls.value(Scan.ONE), 0);
    }

    void finish() {
      if (!tasks.isEmpty()) {
        Ranks.requireAll(tasks.stream(), scan.sink.expectedRanks(), scan.source());
      }
      if (!hasCallSites) {
        topTwenty.forEach(Runnable::run);
        scan.sink.incomplete();
        scan.sink.note(
            "the report has no call-site statistics, so the times are those of its top twenty sites only.");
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
