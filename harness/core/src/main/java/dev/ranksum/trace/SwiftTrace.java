package dev.ranksum.trace;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.apache.commons.io.function.Uncheck;

/**
 * Turns the {@code mpiuse} logs of one step into a trace. Each request is posted when the log says
 * it was. When it completes is for the simulated network to decide, so a rank waits at its end.
 */
final class SwiftTrace {
  private record Channel(String subtype, long tag) {}

  private final double tickRate;
  private final Writer out;

  /** SWIFT has a communicator for each subtype, and a trace has one for all. */
  private final Map<Channel, Integer> tags = new HashMap<>();

  private final Map<Integer, Long> clocks = new TreeMap<>();
  private final Map<Integer, Source> logs = new HashMap<>();
  private int step = -1;
  private int ranks;

  private SwiftTrace(double tickRate, Writer out, int ranks) {
    this.tickRate = tickRate;
    this.out = out;
    this.ranks = ranks;
  }

  static boolean isLog(Source source) throws IOException {
    try (Lines lines = new Lines(source)) {
      for (String line = lines.nextPlain();
          line != null && lines.number() < 100;
          line = lines.nextPlain()) {
        if (MpiuseLog.isHeader(line)) {
          return true;
        }
      }
      return false;
    }
  }

  static Source convert(List<Source> sources, int knownRanks, OptionalDouble tickRate, Path file)
      throws IOException {
    double rate =
        tickRate.orElseThrow(
            () ->
                sources
                    .get(0)
                    .error(
                        "a SWIFT log counts ticks. Give the CPU's frequency as tick_rate, such as 2.6GHz."));
    try (Writer out = Files.newBufferedWriter(file)) {
      SwiftTrace trace = new SwiftTrace(rate, out, knownRanks);
      for (Source source : sources) {
        MpiuseLog.read(source, event -> trace.add(event, source));
      }
      trace.finish(sources.get(0));
    }
    return new Source(file, "the trace of " + sources.get(0).name() + " and the other logs");
  }

  private void add(MpiuseLog.Event event, Source source) {
    if (step >= 0 && event.step() != step) {
      throw source.error(
          "it is of step "
              + event.step()
              + ", and another log of step "
              + step
              + ". Name the logs of one step.");
    }
    if (!logs.computeIfAbsent(event.rank(), unused -> source).equals(source)) {
      throw source.error("rank " + event.rank() + " has two logs. Give each once.");
    }
    step = event.step();
    ranks = Math.max(ranks, Math.max(event.rank(), event.peer()) + 1);
    if (!event.posted()) {
      return;
    }
    if (!clocks.containsKey(event.rank())) {
      line(event.rank() + " init");
    }
    long gap = event.ticks() - clocks.getOrDefault(event.rank(), 0L);
    clocks.merge(event.rank(), event.ticks(), Math::max);
    if (gap > 0) {
      line(event.rank() + " sleep " + Numbers.exact(gap / tickRate));
    }
    int tag =
        tags.computeIfAbsent(new Channel(event.subtype(), event.tag()), unused -> tags.size());
    line(
        event.rank()
            + (event.send() ? " isend " : " irecv ")
            + event.peer()
            + " "
            + tag
            + " "
            + event.bytes());
  }

  private void finish(Source first) {
    List<Integer> missing =
        IntStream.range(0, ranks).filter(rank -> !clocks.containsKey(rank)).boxed().toList();
    if (!missing.isEmpty()) {
      throw first.error(
          "of "
              + Words.count(ranks, "rank")
              + " there is no log of rank "
              + Words.some(missing, 64)
              + ". A replay needs the logs of all ranks.");
    }
    clocks.keySet().forEach(rank -> line(rank + " waitall\n" + rank + " finalize"));
  }

  private void line(String text) {
    Uncheck.run(() -> out.append(text).append('\n'));
  }
}
