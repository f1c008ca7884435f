package dev.ranksum.profile.format.cube;

import dev.ranksum.input.Ranks;
import dev.ranksum.input.Source;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Sink;
import dev.ranksum.profile.format.MpiCalls;
import dev.ranksum.profile.format.timing.CallPaths;
import dev.ranksum.profile.format.timing.ProfilerFormat;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sends a Cube file's values path by path, holding one row for each level of the tree. */
final class CubeProfile {
  private static final long MOST_HELD_VALUES = 12 << 20;
  private static final Set<String> MESSAGES = Set.of("bytes_received", "bytes_put", "bytes_get");
  private static final Pattern STORED = Pattern.compile("(\\d{1,7})\\.(?:data|index)");

  /** A parent's time may fall short of its children's by this share, through rounding. */
  private static final double ROUNDING = 1e-9;

  private final CubeArchive archive;
  private final Anchor anchor;
  private final CubeTree tree;
  private final Sink sink;
  private final int[] columns;
  private final Rank[] ranks;
  private final OptionalInt[] threads;
  private final Set<String> negative = new TreeSet<>();

  CubeProfile(CubeArchive archive, Anchor anchor, Sink sink) {
    this.archive = archive;
    this.anchor = anchor;
    this.sink = sink;
    tree = new CubeTree(anchor, archive);
    columns = anchor.locations.stream().mapToInt(Anchor.Location::column).toArray();
    ranks = anchor.locations.stream().map(one -> Rank.of(one.rank())).toArray(Rank[]::new);
    threads = new OptionalInt[columns.length];
    for (int i = 0; i < threads.length; i++) {
      boolean follows = i > 0 && ranks[i].equals(ranks[i - 1]);
      threads[i] = OptionalInt.of(follows ? threads[i - 1].getAsInt() + 1 : 0);
    }
  }

  void send() throws IOException {
    Source source = archive.source();
    if ((long) tree.depth() * anchor.columns > MOST_HELD_VALUES) {
      throw source.error("its call tree is too deep for so many threads. Filter the measurement.");
    }
    Ranks.requireAll(
        anchor.locations.stream().mapToInt(Anchor.Location::rank), sink.expectedRanks(), source);
    requireMetricOfEachMember();
    List<String> leftOut = new ArrayList<>();
    for (Anchor.Metric metric : anchor.metrics) {
      Optional<CubeArchive.Member> index = archive.member(metric.id() + ".index");
      Optional<CubeArchive.Member> data = archive.member(metric.id() + ".data");
      if (index.isPresent() != data.isPresent()) {
        throw archive.damaged("metric " + Words.quoted(metric.name()) + " lacks its index or data");
      }
      boolean stored = metric.type().equals("INCLUSIVE") || metric.type().equals("EXCLUSIVE");
      if (!stored || (data.isPresent() && !MetricRows.canRead(metric.dtype()))) {
        leftOut.add(metric.name());
      } else if (data.isPresent()) {
        MetricRows rows =
            new MetricRows(
                index.orElseThrow(), data.get(), metric.dtype(), tree.positions(), anchor.columns);
        for (CallPaths.Node root : tree.paths.root().children()) {
          send(metric, rows, root);
        }
      }
    }
    ProfilerFormat.noteLeftOut(sink, "metrics that are derived, or cannot be added", leftOut);
    ProfilerFormat.noteLeftOut(sink, "devices that name no process", anchor.strays);
    if (!negative.isEmpty()) {
      sink.note("took negative values as 0, of " + Words.some(negative, 5) + ".");
    }
    if (!tree.paths.hasMpi()) {
      sink.mpiIsNotTimed();
    }
    tree.paths.sendTo(sink, (int) Arrays.stream(ranks).distinct().count());
  }

  private void requireMetricOfEachMember() {
    Set<Integer> ids = anchor.metrics.stream().map(Anchor.Metric::id).collect(Collectors.toSet());
    if (ids.size() < anchor.metrics.size()
        || anchor.metrics.stream().map(Anchor.Metric::name).distinct().count() < ids.size()) {
      throw archive.damaged("anchor.xml: two metrics have one id or one name");
    }
    for (String name : archive.names()) {
      Matcher stored = STORED.matcher(name);
      if (stored.matches() && !ids.contains(Integer.parseInt(stored.group(1)))) {
        throw archive.damaged(name + ": it belongs to no metric");
      }
    }
  }

  /** Sends a path and all beneath it. Returns its inclusive values, or null if all are zero. */
  private double @Nullable [] send(Anchor.Metric metric, MetricRows rows, CallPaths.Node path)
      throws IOException {
    double[] beneath = null;
    for (CallPaths.Node child : path.children()) {
      beneath = sum(beneath, send(metric, rows, child));
    }
    boolean isInclusive = metric.type().equals("INCLUSIVE");
    double[] stored = null;
    for (int position : tree.positionsOf(path, isInclusive)) {
      if (rows.has(position)) {
        stored = stored == null ? new double[anchor.columns] : stored;
        rows.addTo(stored, position);
      }
    }
    boolean isTime = metric.name().equals("time");
    Measure measure = measureOf(metric, path);
    if (isInclusive && stored != null) {
      emit(path, measure, difference(stored, beneath));
    } else if (stored != null) {
      emit(path, measure, stored);
    }
    double[] inclusive =
        isInclusive ? (stored == null ? beneath : stored) : isTime ? sum(beneath, stored) : null;
    if (isTime && inclusive != null) {
      emit(path, Measure.TIME_INCLUSIVE, inclusive);
      for (int i = 0; i < columns.length; i++) {
        path.addInclusive(threads[i].getAsInt() == 0 ? inclusive[columns[i]] : 0);
      }
    }
    return inclusive;
  }

  private static Measure measureOf(Anchor.Metric metric, CallPaths.Node path) {
    String name = metric.name();
    return switch (name) {
      case "time" -> Measure.TIME;
      case "visits" -> MpiCalls.calls(path.name());
      case "bytes_sent" -> Measure.BYTES;
      default -> {
        if (MESSAGES.contains(name)) {
          yield Measure.count(name, Unit.BYTES);
        }
        yield metric.unit().equals("sec")
            ? Measure.cost(name, Unit.SECONDS).gated(Gate.WHEN_NAMED)
            : Measure.unsteadyCount(name, metric.unit().equals("bytes") ? Unit.BYTES : "count");
      }
    };
  }

  private void emit(CallPaths.Node path, Measure measure, double[] values) {
    Sink.Channel channel = null;
    for (int i = 0; i < columns.length; i++) {
      double value = values[columns[i]];
      if (value > 0) {
        channel = channel == null ? sink.channel(path.region(), Labels.NONE, measure) : channel;
        channel.add(ranks[i], threads[i], value, 0);
      } else if (value < 0) {
        negative.add(measure.name());
      }
    }
  }

  /** Adds into the first, where there are two. */
  private static double @Nullable [] sum(double @Nullable [] one, double @Nullable [] other) {
    if (one == null || other == null) {
      return one == null ? other : one;
    }
    for (int i = 0; i < one.length; i++) {
      one[i] += other[i];
    }
    return one;
  }

  /** Overwrites the parts. */
  private static double[] difference(double[] whole, double @Nullable [] parts) {
    if (parts == null) {
      return whole;
    }
    for (int i = 0; i < whole.length; i++) {
      double own = whole[i] - parts[i];
      parts[i] = own < 0 && -own <= ROUNDING * whole[i] ? 0 : own;
    }
    return parts;
  }
}
