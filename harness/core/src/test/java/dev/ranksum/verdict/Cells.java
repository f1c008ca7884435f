package dev.ranksum.verdict;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.CellType;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.field.FieldSummary;
import dev.ranksum.model.field.FieldTolerance;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.ByRank;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Digits;
import dev.ranksum.model.metric.EachRank;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.SampleRuns;
import dev.ranksum.stats.Doubles;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads a measurement from a table cell, such as {@code result 1.5; calls:MPI_Send 40}. Each metric
 * is a sort, perhaps a region, and its launches. Without a region it is in {@code main}.
 *
 * <ul>
 *   <li>{@code 7} alone is ten equal launches, {@code 7 8} is two, and {@code 7*3} three.
 *   <li>{@code 7~2} is ten launches within 2 % of 7, and {@code 7~2*30} thirty.
 *   <li>{@code 7/8} is one launch on two ranks, and {@code 7+8/9} has two threads on the first.
 *   <li>{@code cycles!gcc 7} was counted with the tools {@code gcc}.
 *   <li>{@code none} is a measurement without any metric.
 * </ul>
 */
public final class Cells {
  /** It lists every call, and its clock says that the run took 100 s. */
  private static final String PROFILE = "probe";

  /** It has the same clock, and may leave regions out. */
  private static final String TIMERS = "gptl";

  private static final Set<String> IN_PROFILE =
      Set.of("calls", "busiest", "time", "inclusive", "event", "loop");

  /**
   * A field has a single cell here, and each attribute in its files has the same value. A field
   * whose cell is 404 has lost its files.
   */
  static final FieldComparer FIELDS =
      new FieldComparer() {
        @Override
        public Difference compare(Field before, Field now, FieldTolerance tolerance) {
          return differenceOf(before, now, tolerance);
        }

        @Override
        public Optional<Field> attributeBeside(Field approved, Field like) {
          return Optional.of(approved);
        }
      };

  private Cells() {}

  private static Measure measureOf(String sort) {
    return switch (sort) {
      case "timed" -> Measure.cost("x", "s");
      case "rate" -> Measure.rate("x", "s");
      case "memory" -> Measure.unsteadyCount("rss", "B");
      case "exact" -> Measure.count("x", "count");
      case "bytes" -> Measure.count("x", "B");
      case "unitless" -> Measure.count("x", "");
      case "local" -> Measure.count("x", "count").perTestbed();
      case "gain" ->
          new Measure(
              "x", "count", Kind.EXACT, Better.HIGHER, Reduce.SUM, true, Gate.ALWAYS, Set.of());
      case "simulated" -> Measure.simulated("x");
      case "instructions" -> jittering(sort, Role.INSTRUCTIONS, 0.01);
      case "cycles" -> jittering(sort, Role.CYCLES, 0.02);
      case "result", "summary" -> Measure.result("x", "");
      case "same" ->
          new Measure(
              "x", "", Kind.RESULT, Better.LOWER, Reduce.MAX, true, Gate.ALWAYS, Set.of("n"));
      case "shown" -> Measure.result("x", "").gated(Gate.WHEN_NAMED);
      case "reduced" -> Measure.result("x", "").with(Measure.Trait.REDUCED_ON_REQUEST);
      case "field", "mask" -> Measure.result(Field.NAME, "").as(Role.FIELD);
      case "number" -> Measure.result(Field.NAME, "");
      case "gaps" -> measureOf("field").with(Measure.Trait.MAY_BE_NAN);
      case "attribute" -> measureOf("field").with(Measure.Trait.ATTRIBUTE);
      case "calls" -> Measure.CALLS;
      case "busiest" -> Measure.CALLS.reducedBy(Reduce.MAX);
      case "time", "timer" -> Measure.TIME;
      case "inclusive" -> Measure.TIME_INCLUSIVE;
      case "event" -> Measure.TIME_INCLUSIVE.gated(Gate.BY_SHARE);
      case "loop" -> Measure.TIME.as(Role.LOOP_TIME);
      default -> throw new IllegalArgumentException(sort);
    };
  }

  private static Measure jittering(String name, Role role, double band) {
    return Measure.count(name, "count")
        .as(role)
        .counted(new Counting(band, true))
        .with(Measure.Trait.BASIS_IS_TOOLCHAIN);
  }

  public static Measured measured(String cell) {
    List<Metric> metrics =
        cell.equals("none") ? List.of() : Stream.of(cell.split("; ")).map(Cells::metric).toList();
    boolean profiled =
        metrics.isEmpty() || metrics.stream().anyMatch(one -> one.source().equals(PROFILE));
    return new Measured(
        10, metrics, profiled ? Set.of(PROFILE) : Set.of(), Map.of(PROFILE, 100.0, TIMERS, 100.0));
  }

  public static Metric metric(String text) {
    List<String> words = List.of(text.split(" +"));
    String[] tools = words.get(0).split("!", -1);
    String[] name = tools[0].split(":", -1);
    String region = name.length > 1 ? name[1] : "main";
    Measure measure = measureOf(name[0]).holdingFor(tools.length > 1 ? tools[1] : null);
    List<String> written = words.subList(1, words.size());
    List<EachRank> launches =
        written.stream().flatMap(word -> launches(word, written.size() == 1)).toList();
    Doubles samples = Doubles.of(launches.stream().mapToDouble(each -> each.values().max()));
    double step = stepOf(written.get(0));
    EachRank first = launches.get(0);
    boolean overRanks = first.size() > 1;
    return new Metric(
        new MetricKey(region, Labels.NONE, measure.name(), measure.reduce()),
        measure,
        IN_PROFILE.contains(name[0]) ? PROFILE : name[0].equals("timer") ? TIMERS : "regex",
        SampleRuns.of(
            measure.role() == Role.FIELD ? Doubles.of(samples.stream().map(Math::abs)) : samples),
        step,
        overRanks,
        overRanks ? spreadOf(first) : null,
        Breakdown.NONE,
        measure.role() == Role.FIELD
            ? samples.stream().distinct().mapToObj(cell -> field(name[0], region, cell)).toList()
            : List.of(),
        launches.stream()
            .filter(
                unused -> overRanks && measure.kind() == Kind.RESULT && !name[0].equals("summary"))
            .map(each -> ByRank.of(each, Digits.of(first.values().get(0), step)))
            .reduce(ByRank::and));
  }

  private static Stream<EachRank> launches(String word, boolean alone) {
    String[] repeated = word.split("\\*", -1);
    String[] noisy = repeated[0].split("~", -1);
    int count =
        repeated.length > 1 ? Integer.parseInt(repeated[1]) : alone || noisy.length > 1 ? 10 : 1;
    if (noisy.length == 1) {
      return Collections.nCopies(count, launch(noisy[0])).stream();
    }
    double level = Double.parseDouble(noisy[0]);
    double reach = level * Double.parseDouble(noisy[1]) / 100;
    List<EachRank> all = new ArrayList<>();
    for (int i = 0; i < count; i++) {
      all.add(EachRank.lone(level + reach * (2.0 * i / (count - 1) - 1)));
    }
    Collections.shuffle(all, new Random(word.hashCode()));
    return all.stream();
  }

  private static EachRank launch(String text) {
    Doubles values = Doubles.of(Stream.of(text.split("[/+]")).mapToDouble(Double::parseDouble));
    if (!text.contains("+")) {
      return new EachRank(Doubles.NONE, Doubles.NONE, values);
    }
    int[] threads =
        Stream.of(text.split("/")).mapToInt(rank -> rank.split("\\+", -1).length).toArray();
    return new EachRank(
        Doubles.of(
            IntStream.range(0, threads.length)
                .flatMap(rank -> IntStream.range(0, threads[rank]).map(thread -> rank))
                .asDoubleStream()),
        Doubles.of(IntStream.of(threads).flatMap(n -> IntStream.range(0, n)).asDoubleStream()),
        values);
  }

  private static RankSpread spreadOf(EachRank launch) {
    int[] starts = launch.rankStarts();
    Doubles largest =
        Doubles.of(
            IntStream.range(1, starts.length)
                .mapToDouble(i -> launch.part(starts[i - 1], starts[i]).values().max()));
    return new RankSpread(largest.size(), 1, largest, List.of());
  }

  /** As in a program's output, whole numbers and those of under three digits are exact. */
  private static double stepOf(String word) {
    String number = word.split("[/+*~]", -1)[0];
    if (!number.contains(".")) {
      return 0;
    }
    BigDecimal printed = new BigDecimal(number);
    return printed.precision() < 3 ? 0 : printed.ulp().doubleValue();
  }

  /** An attribute {@code u@unit} is in the files of {@code u}. */
  private static Field field(String sort, String region, double cell) {
    double size = Double.isNaN(cell) ? 0 : cell;
    return new Field(
        region,
        new FieldSummary(
            "(1)",
            sort.equals("mask") ? CellType.INT64 : CellType.FLOAT64,
            1,
            1,
            new FieldSummary.Sizes(size, size, size, Math.abs(size), Math.abs(size)),
            Double.isNaN(cell) ? 1 : 0,
            0,
            String.valueOf(cell)),
        new Snapshot(List.of(), Map.of("name", region.split("@", -1)[0])),
        true);
  }

  private static Difference differenceOf(Field before, Field now, FieldTolerance tolerance) {
    double was = before.summary().sizes().max();
    double is = now.summary().sizes().max();
    if (before.hasValuesOf(now)) {
      return new Difference.None();
    }
    if (was == 404) {
      return new Difference.Unavailable("its files are lost");
    }
    double move = Math.abs(is - was);
    return new Difference.InCells(
        move <= tolerance.around(was),
        tolerance,
        now.summary().type(),
        1,
        1,
        0,
        new Difference.Spot("[0]", was, is, move),
        move / was,
        false,
        new Difference.Norms(move, move, move),
        new Difference.Norms(was, was, was),
        "",
        null);
  }
}
