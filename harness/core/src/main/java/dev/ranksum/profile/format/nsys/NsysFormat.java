package dev.ranksum.profile.format.nsys;

import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Measures;
import dev.ranksum.profile.format.Scan;
import dev.ranksum.profile.format.nsys.StatsTable.Entry;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import dev.ranksum.profile.format.timing.Readings;
import dev.ranksum.text.NaturalOrder;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The summaries of {@code nsys stats} and {@code nsys profile --stats=true}. They name no rank, so
 * the files that have one kind of table are ranked by their names.
 */
public final class NsysFormat extends ProfilerFormat {
  private static final Pattern OF_CUDA = Pattern.compile("cu(da)?[A-Z]\\w*");

  /**
   * How often a program polls depends on timing. How often CUDA looks up its own functions, devices
   * and code depends on its version and on the machine.
   */
  private static final Pattern VARIES =
      Pattern.compile(
          "cu(da)?\\w+Query(_\\w+)?|cudaGetDriverEntryPoint\\w*|cu(Init|GetProcAddress|GetExportTable|DriverGet|DeviceGet|Module|Library|KernelGet)\\w*");

  /** Its sums are gated. A kernel's name is a label that explains, so it may be renamed. */
  private static final String ALL_KERNELS = "GPU kernels";

  private static final Pattern SHORT_DIRECTION = Pattern.compile("\\b([HDAP])to([HDAP])\\b");
  private static final Map<String, String> ENDS =
      Map.of("H", "Host", "D", "Device", "A", "Array", "P", "Peer");

  /** A table that is lost would otherwise read as work that is no longer done. */
  private static final Measure TABLES =
      new Measure(
          "tables", "count", Kind.EXACT, Better.HIGHER, Reduce.SUM, true, Gate.ALWAYS, Set.of());

  private enum Topic {
    KERNELS,
    COPY_TIMES,
    COPY_SIZES,
    FUNCTIONS
  }

  /** The rows of one table that have one topic. */
  private record Section(Source source, StatsTable table, List<Entry> entries) {}

  public NsysFormat() {
    super("nsys");
  }

  @Override
  public boolean isMarkedBy(String line) {
    return StatsTable.startsAt(line);
  }

  @Override
  public Reader configure(Settings settings) {
    return (sources, sink) -> {
      List<Source> files =
          sources.stream()
              .sorted(Comparator.comparing(Source::name, NaturalOrder::compare))
              .toList();
      Map<Topic, List<Section>> sections = new EnumMap<>(Topic.class);
      readEach(
          files,
          sink,
          report -> {
            List<StatsTable> tables = StatsTable.allIn(report);
            tables.forEach(table -> divide(report.source(), table, sections, sink));
            return !tables.isEmpty();
          });
      if (sections.isEmpty()) {
        throw files
            .get(0)
            .error(
                1,
                "nsys has summed up no kernel, copy or CUDA function. Trace \"cuda\", and ask for the report cuda_gpu_kern_sum.");
      }
      sections.replaceAll((topic, all) -> withoutRepeats(all));
      send(sections, sink);
    };
  }

  private static void divide(
      Source source, StatsTable table, Map<Topic, List<Section>> sections, Sink sink) {
    Map<Topic, List<Entry>> byTopic = new EnumMap<>(Topic.class);
    for (Entry entry : table.entries()) {
      topicOf(table, entry)
          .ifPresent(
              topic -> byTopic.computeIfAbsent(topic, unused -> new ArrayList<>()).add(entry));
    }
    if (table.mayEndInAName()) {
      sink.note("the last row has no line end. It is read, but its name may be cut short.");
    }
    if (byTopic.isEmpty()) {
      sink.leftOut("the table that begins with " + Words.quoted(table.entries().get(0).name()));
    }
    byTopic.forEach(
        (topic, entries) ->
            sections
                .computeIfAbsent(topic, unused -> new ArrayList<>())
                .add(new Section(source, table, entries)));
  }

  private static Optional<Topic> topicOf(StatsTable table, Entry entry) {
    if (!table.hasARowForEachName()) {
      return Optional.empty();
    } else if (entry.name().startsWith("[CUDA ")) {
      return Optional.of(table.isOfTimes() ? Topic.COPY_TIMES : Topic.COPY_SIZES);
    } else if (!table.isOfTimes()) {
      return Optional.empty();
    } else if (table.countsInstances() && !entry.category().equals("CUDA_API")) {
      return Optional.of(Topic.KERNELS).filter(unused -> !entry.name().startsWith("MPI_"));
    }
    // The operating system's functions have a table with the same headings.
    return Optional.of(Topic.FUNCTIONS).filter(unused -> OF_CUDA.matcher(entry.name()).matches());
  }

  /** A table with categories repeats the tables that have one each. The narrowest are kept. */
  private static List<Section> withoutRepeats(List<Section> all) {
    TreeMap<Long, List<Section>> byWidth = new TreeMap<>();
    for (Section section : all) {
      long categories =
          section.table().entries().stream()
              .map(Entry::category)
              .filter(category -> !category.isEmpty())
              .distinct()
              .count();
      byWidth.computeIfAbsent(categories, unused -> new ArrayList<>()).add(section);
    }
    return byWidth.firstEntry().getValue();
  }

  private void send(Map<Topic, List<Section>> sections, Sink sink) {
    Readings readings = new Readings();
    Map<Integer, Double> secondsOnTheGpu = new HashMap<>();
    sections.forEach(
        (topic, all) -> {
          List<Source> files = all.stream().map(Section::source).distinct().toList();
          if (files.size() < all.size()) {
            sink.note("a file has the tables of several processes. They are added up.");
          }
          for (Section section : all) {
            int rank = files.indexOf(section.source());
            for (Entry entry : section.entries()) {
              boolean isKernel = topic == Topic.KERNELS;
              Readings.Row row =
                  readings.row(isKernel ? ALL_KERNELS : regionOf(entry), section.source()::error);
              Unit unit = section.table().unit();
              if (isKernel) {
                Readings.Row part = row.with(Labels.LABEL, entry.name());
                part.add(Measure.TIME.gated(Gate.WHEN_NAMED), Rank.of(rank), entry.total(), unit);
                part.add(
                    Measure.CALLS.gated(Gate.WHEN_NAMED), Rank.of(rank), entry.count(), Scan.ONE);
              }
              row.add(totalOf(topic, entry), Rank.of(rank), entry.total(), unit);
              if (topic != Topic.COPY_SIZES || !sections.containsKey(Topic.COPY_TIMES)) {
                Measure calls = repeats(topic, entry) ? Measure.CALLS : Measures.UNSTEADY_CALLS;
                row.add(calls, Rank.of(rank), entry.count(), Scan.ONE);
              }
              if (topic == Topic.KERNELS || topic == Topic.COPY_TIMES) {
                secondsOnTheGpu.merge(rank, entry.total().value(unit), Double::sum);
              }
            }
          }
        });
    requireEachSize(sections);
    secondsOnTheGpu.values().forEach(sink::runTime);
    sink.mpiIsNotTimed();
    readings.sendTo(sink);
    sections.forEach(
        (topic, all) ->
            sink.channel(name(), Labels.of("of", Words.of(topic)), TABLES)
                .add(Rank.none(), all.size(), 0));
  }

  /** The table of sizes has no shares that would show a cut. */
  private static void requireEachSize(Map<Topic, List<Section>> sections) {
    List<Section> sizes = sections.getOrDefault(Topic.COPY_SIZES, List.of());
    List<Section> times = sections.getOrDefault(Topic.COPY_TIMES, List.of());
    for (int i = 0; sizes.size() == times.size() && i < sizes.size(); i++) {
      if (sizes.get(i).entries().size() != times.get(i).entries().size()) {
        throw sizes
            .get(i)
            .source()
            .error(1, "the tables of copies by size and by time differ, so one is cut short.");
      }
    }
  }

  private static Measure totalOf(Topic topic, Entry entry) {
    return switch (topic) {
      case KERNELS, COPY_TIMES -> Measure.TIME;
      // A function waits for the GPU, whose time is gated already.
      case FUNCTIONS -> Measure.TIME.gated(Gate.WHEN_NAMED);
      case COPY_SIZES ->
          repeats(topic, entry) ? Measure.BYTES : Measure.unsteadyCount("bytes", "B");
    };
  }

  /** The driver moves unified memory in pieces that depend on timing. */
  private static boolean repeats(Topic topic, Entry entry) {
    return topic == Topic.FUNCTIONS
        ? !VARIES.matcher(entry.name()).matches()
        : topic == Topic.KERNELS || !entry.name().contains("Unified");
  }

  /** A copy is named as new versions do, so that a baseline outlasts an upgrade. */
  private static String regionOf(Entry entry) {
    return !entry.name().startsWith("[CUDA ")
        ? entry.name()
        : SHORT_DIRECTION
            .matcher(entry.name().replace("Unified Memory memcpy", "memcpy Unified"))
            .replaceFirst(ends -> ENDS.get(ends.group(1)) + "-to-" + ENDS.get(ends.group(2)));
  }
}
