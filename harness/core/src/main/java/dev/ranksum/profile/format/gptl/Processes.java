package dev.ranksum.profile.format.gptl;

import dev.ranksum.input.Ranks;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.MpiCalls;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.timing.CallPaths;
import dev.ranksum.profile.format.timing.PrintedReport;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import dev.ranksum.profile.format.timing.Readings;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tables of single processes. A file holds one, or several under CIME's headings. */
final class Processes {
  private static final Pattern NAME = Pattern.compile("timing[^/]*\\.(\\d{1,7})$");
  private static final Pattern PROCESS = Pattern.compile("\\*+ PROCESS +(\\d{1,7}) .*");
  private static final Pattern THREAD = Pattern.compile("Stats for thread (\\d{1,6}):");
  private static final Pattern RELATIVES =
      Pattern.compile("Multiple parent info.* for thread (\\d{1,6}):");
  private static final Pattern RELATIVE = Pattern.compile("\\d[\\d.e+]* ( {2})?(\\S.*)");

  private final Sink sink;
  private final Readings readings = new Readings();
  private final CallPaths paths = new CallPaths();
  private final BitSet ranks = new BitSet();
  private final Set<String> leftOut = new LinkedHashSet<>();
  private final Set<String> running = new LinkedHashSet<>();
  private final Map<Integer, ThreadTable> threads = new TreeMap<>();
  private int rank;
  private int thread = -1;
  private @Nullable ThreadTable explained;
  private boolean hasMpi;
  private boolean lacksOwnTimes;

  Processes(Sink sink) {
    this.sink = sink;
  }

  static OptionalInt rankInName(Source source) {
    Matcher name = NAME.matcher(source.name());
    return name.find() ? OptionalInt.of(Integer.parseInt(name.group(1))) : OptionalInt.empty();
  }

  void startFile(Source source) {
    rank = rankInName(source).orElse(0);
  }

  /** Says whether the line started a table, which is then read. */
  boolean readLine(PrintedReport report) throws IOException {
    String text = report.text();
    Matcher process = PROCESS.matcher(text);
    Matcher stats = THREAD.matcher(text);
    Matcher relatives = RELATIVES.matcher(text);
    Matcher relative = RELATIVE.matcher(text);
    if (process.matches()) {
      endProcess(report);
      rank = Integer.parseInt(process.group(1));
    } else if (stats.matches()) {
      report.requireWhole(thread < 0, "the thread before has no table");
      thread = Integer.parseInt(stats.group(1));
    } else if (relatives.matches()) {
      explained = threads.get(Integer.parseInt(relatives.group(1)));
    } else if (explained != null && relative.matches()) {
      explained.addRelative(relative.group(2), relative.group(1) != null);
    } else if (ThreadTable.HEADER.matcher(text).lookingAt()) {
      report.requireWhole(thread >= 0, "the table names no thread");
      ThreadTable table = new ThreadTable(report);
      if (threads.put(thread, table) != null) {
        throw report.error("thread " + thread + " comes twice. Name the files of one launch.");
      }
      table.read(sink);
      thread = -1;
      return true;
    }
    return false;
  }

  void endProcess(PrintedReport report) {
    report.requireWhole(thread < 0, "thread " + thread + " has no table");
    if (!threads.isEmpty()) {
      if (ranks.get(rank)) {
        throw report.error(
            "rank " + rank + " comes twice. Name the files of one launch, each as timing.RANK.");
      }
      ranks.set(rank);
    }
    threads.forEach((number, table) -> put(report, number, table));
    threads.clear();
    explained = null;
  }

  private void put(PrintedReport report, int number, ThreadTable table) {
    leftOut.addAll(table.leftOut);
    running.addAll(table.running);
    Map<String, Double> ownTimes = table.ownTimes();
    Map<String, CallPaths.Node> nodes = new HashMap<>();
    Rank owner = Rank.of(rank);
    OptionalInt of = OptionalInt.of(number);
    for (ThreadTable.Timer timer : table.timers.values()) {
      Readings.Row row = readings.row(timer.name(), report::error);
      double wall = timer.wall().value(Scan.ONE);
      double step = timer.wall().resolution(Scan.ONE);
      double own = ownTimes.getOrDefault(timer.name(), Double.NaN);
      Measure calls = MpiCalls.calls(timer.name());
      row.put(Readings.NESTED_TIME, owner, of, wall, step);
      row.put(Measure.TIME, owner, of, own, step);
      row.put(
          calls,
          owner,
          of,
          timer.calls().value(Scan.ONE),
          Readings.step(calls, timer.calls(), Scan.ONE));
      timer
          .cpu()
          .ifPresent(
              cpu ->
                  row.put(
                      Measures.CPU_TIME, owner, of, cpu.value(Scan.ONE), cpu.resolution(Scan.ONE)));
      hasMpi |= CallPaths.endsInMpi(timer.name());
      lacksOwnTimes |= Double.isNaN(own);
      if (number == 0) {
        CallPaths.Node parent = nodes.getOrDefault(timer.parent(), paths.root());
        CallPaths.Node node = paths.timer(parent, timer.name(), report::error);
        node.addInclusive(wall);
        nodes.put(timer.name(), node);
      }
    }
  }

  boolean isEmpty() {
    return ranks.isEmpty();
  }

  boolean areAllOf(int launched) {
    return launched > 0 && ranks.nextClearBit(0) >= launched;
  }

  void requireAll(int launched, Source source) {
    Ranks.requireAll(ranks.stream(), launched, source);
  }

  static void noteRunning(Sink sink, Set<String> timers) {
    if (!timers.isEmpty()) {
      sink.note(
          "these timers were running when GPTL printed, so their time is incomplete: "
              + Words.some(timers, 5)
              + ".");
    }
  }

  void send() {
    ProfilerFormat.noteLeftOut(sink, "columns", leftOut);
    noteRunning(sink, running);
    if (lacksOwnTimes) {
      sink.note("the callers of a timer with several parents have only an inclusive time.");
    }
    if (lacksOwnTimes || !hasMpi) {
      sink.mpiIsNotTimed();
    }
    paths.sendTo(sink, Math.max(1, ranks.cardinality()));
    readings.sendTo(sink);
  }
}
