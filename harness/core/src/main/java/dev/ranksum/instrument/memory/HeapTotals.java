package dev.ranksum.instrument.memory;

import dev.ranksum.instrument.preload.PreloadedFormat;
import dev.ranksum.instrument.preload.ProcessRecord;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.Place;
import dev.ranksum.profile.code.StackCost;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;

/** Adds the heaps of a launch's processes up, by rank and by stack. */
final class HeapTotals implements PreloadedFormat.Totals {
  private static final String REGION = "heap";
  private static final List<HeapMeasure> IN_ORDER = List.of(HeapMeasure.values());
  private static final int MEASURES = IN_ORDER.size();

  /** A baseline keeps this many values of the heap over the run. */
  private static final int STEPS = 48;

  private record Site(List<Place> stack, boolean grows) {}

  private final Sink sink;
  private final Map<Integer, double[]> byRank = new TreeMap<>();
  private final double[] leeway = new double[MEASURES];
  private final double[] course = new double[STEPS];

  private final Map<Site, double[]> bySite = new LinkedHashMap<>();

  HeapTotals(Sink sink) {
    this.sink = sink;
  }

  @Override
  public void add(ProcessRecord process) throws IOException {
    boolean hasHeap = false;
    for (String line = process.next(); line != null; line = process.next()) {
      switch (line.split(" ", 2)[0]) {
        case "heap" -> {
          addTo(byRank, process.rank(), process.numbersOf(line, MEASURES), 0);
          hasHeap = true;
        }
        case "course" -> addCourse(process.numbersOf(line, 1));
        case "site" -> {
          long[] numbers = process.numbersOf(line, MEASURES + 2);
          addTo(
              bySite, new Site(process.stack(numbers[0]), numbers[MEASURES + 1] != 0), numbers, 1);
        }
        default -> throw process.damaged();
      }
    }
    if (!hasHeap) {
      throw process.damaged();
    }
    for (int at = 0; at < MEASURES; at++) {
      leeway[at] += IN_ORDER.get(at).leewayOf(process);
    }
  }

  private static <K> void addTo(Map<K, double[]> sums, K key, long[] numbers, int first) {
    double[] sum = sums.computeIfAbsent(key, unused -> new double[MEASURES]);
    for (int i = 0; i < MEASURES; i++) {
      sum[i] += (double) numbers[first + i];
    }
  }

  /** Each step takes the highest of its samples, so that no peak is lost. */
  private void addCourse(long[] samples) {
    for (int step = 0; step < STEPS; step++) {
      int first = step * samples.length / STEPS;
      int end = Math.max(first + 1, (step + 1) * samples.length / STEPS);
      course[step] += (double) Arrays.stream(samples, first, end).max().orElseThrow();
    }
  }

  @Override
  public void finish() {
    IntStream.range(0, MEASURES).forEach(at -> send(IN_ORDER.get(at), at));
  }

  private void send(HeapMeasure one, int at) {
    Measure measure = one.withLeeway(leeway[at]);
    Sink.Channel channel = sink.channel(REGION, Labels.NONE, measure);
    byRank.forEach((rank, values) -> channel.add(Rank.of(rank), values[at], 0));
    List<StackCost> stacks =
        bySite.entrySet().stream()
            .filter(site -> site.getValue()[at] > 0)
            .map(
                site ->
                    new StackCost(
                        site.getKey().stack(),
                        site.getValue()[at],
                        site.getKey().grows() && one != HeapMeasure.ALLOCATIONS))
            .toList();
    sink.locate(
        Located.byStack(
            new MetricKey(REGION, Labels.NONE, measure.name(), Reduce.SUM),
            stacks,
            one == HeapMeasure.PEAK ? roundedCourse() : List.of()));
  }

  /** A figure needs three digits. */
  private List<Double> roundedCourse() {
    return Arrays.stream(course)
        .mapToObj(level -> BigDecimal.valueOf(level).round(new MathContext(3)).doubleValue())
        .toList();
  }
}
