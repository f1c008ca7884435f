package dev.ranksum.instrument.kernels;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.instrument.preload.PreloadedFormat;
import dev.ranksum.instrument.preload.ProcessRecord;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.code.Located;
import dev.ranksum.profile.code.StackCost;
import dev.ranksum.profile.format.Table;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;

/**
 * What {@code kernels.c} reports. The sums are gated. Their parts by label only explain, so a
 * kernel may be renamed.
 */
final class KernelsFormat extends PreloadedFormat {
  private static final String REGION = "kernels";
  private static final Set<String> EVENTS = Set.of("launches", "fences", "copies", "allocations");
  private static final Map<String, String> SIZES =
      Map.of("copies", "bytes_copied", "allocations", "bytes_allocated");
  private static final int LONGEST_LABEL = 120;

  /** Labels that differ only in their numbers are one, from this many on. */
  private static final int A_SERIES = 8;

  KernelsFormat() {
    super("kernels");
  }

  @Override
  public boolean isComplete() {
    return true;
  }

  @Override
  protected Totals totalsFor(Sink sink) {
    return new Accounts(sink);
  }

  private record Share(Series whole, String label, int rank, long value) {}

  private static final class Accounts implements Totals {
    private final Sink sink;
    private final Table table = new Table();
    private final List<Share> shares = new ArrayList<>();
    private final Map<Series, List<StackCost>> stacks = new HashMap<>();
    private final Set<Integer> ranks = new TreeSet<>();
    private boolean isLoaded;

    Accounts(Sink sink) {
      this.sink = sink;
    }

    @Override
    public void add(ProcessRecord process) throws IOException {
      ranks.add(process.rank());
      for (String line = process.next(); line != null; line = process.next()) {
        switch (line) {
          case "kokkos loaded" -> isLoaded = true;
          case "kokkos without fences" -> {
            isLoaded = true;
            sink.note(
                "its fences are not counted. Kokkos tells of them from 3.5 on; link an older one as a shared library.");
          }
          case "kokkos unloaded" ->
              throw new CaseFailure(
                  "Kokkos did not load the kernel counter. Build Kokkos with Kokkos_ENABLE_LIBDL=ON. Name a tool of your own in KOKKOS_TOOLS_LIBS, and not in the program's arguments or settings.");
          default -> addCount(process, line.split("\t", -1));
        }
      }
    }

    /**
     * The fields are the numbers, the event, the spaces that it goes from and to, and the label.
     */
    private void addCount(ProcessRecord process, String[] fields) {
      if (fields.length != 5 || !fields[0].startsWith("count ") || !EVENTS.contains(fields[1])) {
        throw process.damaged();
      }
      long[] numbers = process.numbersOf(fields[0], 3);
      Labels spaces =
          fields[1].equals("copies")
              ? Labels.of("from", fields[2]).with("to", fields[3])
              : fields[1].equals("allocations") ? Labels.of("space", fields[3]) : Labels.NONE;
      Map<Measure, Long> values = new HashMap<>(Map.of(countOf(fields[1]), numbers[0]));
      String size = SIZES.get(fields[1]);
      if (size != null && numbers[1] > 0) {
        values.put(Measure.count(size, "B").as(Role.BYTES), numbers[1]);
      }
      values.forEach(
          (measure, value) -> {
            Series whole = new Series(REGION, spaces, measure);
            put(whole, process.rank(), value);
            if (numbers[2] > 0) {
              stacks
                  .computeIfAbsent(whole, unused -> new ArrayList<>())
                  .add(new StackCost(process.stack(numbers[2]), (double) value));
            } else {
              shares.add(new Share(whole, fields[4], process.rank(), value));
            }
          });
    }

    private static Measure countOf(String event) {
      return Measure.count(event, "count").as(Role.CALLS);
    }

    private void put(Series series, int rank, long value) {
      table.add(series, Rank.of(rank), OptionalInt.empty(), (double) value, 0, Table.Repeats.SUM);
    }

    @Override
    public void finish() {
      if (!isLoaded) {
        throw new CaseFailure(
            "no program initialised Kokkos, so the kernel counter was never loaded. If the project has no Kokkos, take \"kernels\" out of \"collect\".");
      }
      ranks.forEach(rank -> put(new Series(REGION, Labels.NONE, countOf("launches")), rank, 0));
      Map<String, Long> alike =
          shares.stream()
              .map(Share::label)
              .distinct()
              .collect(groupingBy(Accounts::withoutNumbers, counting()));
      for (Share share : shares) {
        String pattern = withoutNumbers(share.label());
        String label = alike.getOrDefault(pattern, 0L) < A_SERIES ? share.label() : pattern;
        label = label.isBlank() ? "(no label)" : Words.shortened(label.strip(), LONGEST_LABEL);
        put(
            new Series(
                REGION,
                share.whole().labels().with(Labels.LABEL, Words.printable(label)),
                share.whole().measure().gated(Gate.WHEN_NAMED)),
            share.rank(),
            share.value());
      }
      table.sendTo(sink);
      stacks.forEach(
          (whole, costs) -> sink.locate(Located.byStack(whole.key(Reduce.SUM), costs, List.of())));
    }

    private static String withoutNumbers(String label) {
      return label.replaceAll("[\\d#]+", "#");
    }
  }
}
