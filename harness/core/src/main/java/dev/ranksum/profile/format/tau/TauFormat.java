package dev.ranksum.profile.format.tau;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.input.InParallel;
import dev.ranksum.input.Ranks;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.Timers;
import dev.ranksum.text.Glob;
import java.io.IOException;
import java.io.Reader;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** TAU's raw profiles: {@code profile.NODE.CONTEXT.THREAD}, in one folder for each metric. */
public final class TauFormat implements Format {
  private static final Unit MICROSECONDS = Unit.named("us");

  private record ThreadFile(Source source, int node, int context, int thread) {}

  @Override
  public String name() {
    return "tau";
  }

  @Override
  public List<String> keys() {
    return List.of("partial");
  }

  @Override
  public boolean isComplete() {
    return true;
  }

  @Override
  public boolean isMarkedBy(String line) {
    return line.contains("templated_functions") && TauParser.FIRST_LINE.matcher(line).matches();
  }

  @Override
  public List<Glob> usualFiles() {
    return List.of(new Glob("profile.*"), new Glob("MULTI__*/profile.*"));
  }

  @Override
  public Reader configure(Settings settings) {
    boolean partial = settings.flag("partial").orElse(false);
    return (sources, sink) -> {
      List<List<ThreadFile>> folders = byFolder(sources);
      Map<String, List<ThreadFile>> byMetric =
          new TreeMap<>(
              Comparator.comparing((String metric) -> !metric.equals("TIME"))
                  .thenComparing(metric -> !isTime(metric))
                  .thenComparing(Comparator.naturalOrder()));
      for (List<ThreadFile> files : folders) {
        if (!partial) {
          Ranks.requireAll(
              files.stream().mapToInt(ThreadFile::node),
              sink.expectedRanks(),
              files.get(0).source());
        }
        String metric = new TauParser(new HashMap<>()).parse(files.get(0).source(), false).metric();
        List<ThreadFile> other = byMetric.put(metric, files);
        if (other != null) {
          throw files
              .get(0)
              .source()
              .error(
                  "this and "
                      + other.get(0).source().name()
                      + " are profiles of two runs. Name the files of one run.");
        }
      }
      boolean first = true;
      for (Map.Entry<String, List<ThreadFile>> metric : byMetric.entrySet()) {
        new Feed(metric.getKey(), first, sink).read(metric.getValue());
        first = false;
      }
    };
  }

  private static boolean isTime(String metric) {
    return metric.toUpperCase(Locale.ROOT).contains("TIME");
  }

  /** Other files may lie beside the profiles. A single file may have any name. */
  private static List<List<ThreadFile>> byFolder(List<Source> sources) {
    Map<Path, List<ThreadFile>> folders = new LinkedHashMap<>();
    Matcher name = Pattern.compile("profile\\.(\\d{1,7})\\.(\\d{1,3})\\.(\\d{1,6})").matcher("");
    for (Source source : sources) {
      if (name.reset(String.valueOf(source.path().getFileName())).matches()) {
        folders
            .computeIfAbsent(
                requireNonNullElse(source.path().getParent(), Path.of("")),
                unused -> new ArrayList<>())
            .add(
                new ThreadFile(
                    source,
                    Integer.parseInt(name.group(1)),
                    Integer.parseInt(name.group(2)),
                    Integer.parseInt(name.group(3))));
      }
    }
    if (folders.isEmpty() && sources.size() > 1) {
      throw sources
          .get(0)
          .error("no file is named as TAU names them, profile.NODE.CONTEXT.THREAD.");
    }
    folders
        .values()
        .forEach(
            files ->
                files.sort(
                    Comparator.comparingInt(ThreadFile::node)
                        .thenComparingInt(ThreadFile::context)
                        .thenComparingInt(ThreadFile::thread)));
    return folders.isEmpty()
        ? List.of(List.of(new ThreadFile(sources.get(0), 0, 0, 0)))
        : List.copyOf(folders.values());
  }

  /**
   * Sends one metric's files to the sink. Calls and events are the same under every metric, so only
   * the first gives them.
   */
  private static final class Feed {
    private final String metric;
    private final boolean first;
    private final Sink sink;
    private final Measure exclusive;
    private final Measure inclusive;
    private final double perUnit;
    private final double resolution;

    Feed(String metric, boolean first, Sink sink) {
      this.metric = metric;
      this.first = first;
      this.sink = sink;
      boolean time = isTime(metric);
      Measure own =
          Measure.cost(metric, time ? Unit.SECONDS : "count")
              .gated(time ? Gate.WHEN_NAMED : Gate.ALWAYS);
      exclusive = time && first ? Measure.TIME : own;
      inclusive =
          time && first
              ? Measure.TIME_INCLUSIVE
              : Measure.cost(metric + "_inclusive", own.unit()).gated(Gate.WHEN_NAMED);
      perUnit = time ? 1e6 : 1;
      resolution = time ? MICROSECONDS.toBase(BigDecimal.ONE) : 0;
    }

    void read(List<ThreadFile> files) throws IOException {
      Map<String, TauParser.Name> names = new ConcurrentHashMap<>();
      InParallel.parse(
          files,
          () -> {
            TauParser parser = new TauParser(names);
            return file -> parser.parse(file.source(), file.thread() == 0);
          },
          this::send);
    }

    private void send(ThreadFile file, TauParser.Profile profile) {
      if (!profile.metric().equals(metric)) {
        throw file.source()
            .error(
                1,
                "its metric is "
                    + profile.metric()
                    + ", and that of the files beside it "
                    + metric
                    + ". Remove the profiles of other runs.");
      }
      if (profile.names().length == 0 && file.thread() == 0) {
        throw file.source().error(1, "the profile has no timers.");
      }
      if (first && exclusive.isInSeconds()) {
        sink.runTime(profile.longest() / perUnit);
      }
      profile.leftOut().forEach(sink::leftOut);
      Rank rank = Rank.of(file.node());
      OptionalInt thread = OptionalInt.of(TauNames.thread(file.context(), file.thread()));
      double[] values = profile.values();
      for (int row = 0; row < profile.names().length; row++) {
        TauParser.Name name = profile.names()[row];
        Sink.Channel[] channels = name.channels == null ? open(name) : name.channels;
        if (name.event == null) {
          channels[0].add(rank, thread, values[3 * row + 1] / perUnit, resolution);
          channels[1].add(rank, thread, values[3 * row + 2] / perUnit, resolution);
          if (first) {
            channels[2].add(rank, thread, values[3 * row], 0);
          }
        } else if (first) {
          double total = values[3 * row + 1];
          channels[0].add(rank, thread, values[3 * row], 0);
          channels[1].add(
              rank, thread, name.event.total().kind() == Kind.EXACT ? Math.rint(total) : total, 0);
        }
      }
    }

    private Sink.Channel[] open(TauParser.Name name) {
      TauNames.Event event = name.event;
      Stream<Measure> measures =
          event == null
              ? Stream.of(Timers.withRoleOf(name.region, exclusive), inclusive, name.calls)
                  .limit(first ? 3 : 2)
              : Stream.of(event.count(), event.total()).limit(first ? 2 : 0);
      Sink.Channel[] channels =
          measures
              .map(
                  measure ->
                      sink.channel(
                          name.region, event == null ? Labels.NONE : event.labels(), measure))
              .toArray(Sink.Channel[]::new);
      name.channels = channels;
      return channels;
    }
  }
}
