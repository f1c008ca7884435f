package dev.ranksum.profile.format.caliper;

import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.format.Scan;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What a column holds. Caliper's names tell how it was made: {@code
 * max#inclusive#sum#time.duration} is the maximum over ranks of each rank's inclusive sum, but
 * {@code max#time.duration} is only the longest snapshot.
 *
 * @param overRanks how it is reduced over ranks already, if it is
 * @param unit empty for a time whose unit the file does not state
 */
record ColumnMeaning(Measure measure, Optional<Reduce> overRanks, Optional<Unit> unit) {
  static final Measure GPU_TIME = Measure.cost("gpu_time", Unit.SECONDS).gated(Gate.BY_SHARE);
  static final Measure GPU_TIME_INCLUSIVE =
      Measure.cost("gpu_time_inclusive", Unit.SECONDS).gated(Gate.WHEN_NAMED);

  private static final Measure SNAPSHOTS = Measure.unsteadyCount("snapshots", "count");
  private static final Pattern HOST_TIME =
      Pattern.compile("time(\\.inclusive)?\\.duration(\\.ns)?|(cupti|rocm)\\.host\\.duration");
  private static final Pattern DEVICE_TIME = Pattern.compile("(cupti|rocm)\\.activity\\.duration");
  private static final Set<String> CALL_COUNTS = Set.of("region.count", "rc.count");
  private static final Set<String> SCALINGS = Set.of("scale", "iscale");
  private static final Map<String, Reduce> REDUCTIONS =
      Map.of("min", Reduce.MIN, "max", Reduce.MAX, "avg", Reduce.MEAN, "sum", Reduce.SUM);

  /** The headings that Caliper's own recipes give. */
  static final Map<String, ColumnMeaning> HEADINGS =
      Map.ofEntries(
          heading("Min time/rank", Measure.TIME, Reduce.MIN),
          heading("Max time/rank", Measure.TIME, Reduce.MAX),
          heading("Avg time/rank", Measure.TIME, Reduce.MEAN),
          heading("Total time", Measure.TIME, Reduce.SUM),
          heading("Time (E)", Measure.TIME, null),
          heading("Time (I)", Measure.TIME_INCLUSIVE, null),
          heading("Exclusive time", Measure.TIME, null),
          heading("Inclusive time", Measure.TIME_INCLUSIVE, null),
          heading("Time (sec)", Measure.TIME, null),
          heading("Time", Measure.TIME, null),
          heading("time", Measure.TIME, null),
          heading("time (inc)", Measure.TIME_INCLUSIVE, null),
          heading("time (gpu)", GPU_TIME, null),
          heading("Host Time", Measure.TIME_INCLUSIVE, null),
          heading("Avg Host Time", Measure.TIME_INCLUSIVE, Reduce.MEAN),
          heading("Max Host Time", Measure.TIME_INCLUSIVE, Reduce.MAX),
          heading("GPU Time", GPU_TIME_INCLUSIVE, null),
          heading("Avg GPU Time", GPU_TIME_INCLUSIVE, Reduce.MEAN),
          heading("Max GPU Time", GPU_TIME_INCLUSIVE, Reduce.MAX),
          heading("Min GPU Time/rank", GPU_TIME_INCLUSIVE, Reduce.MIN),
          heading("Avg GPU Time/rank", GPU_TIME_INCLUSIVE, Reduce.MEAN),
          heading("Max GPU Time/rank", GPU_TIME_INCLUSIVE, Reduce.MAX),
          heading("Calls", Measure.CALLS, null),
          heading("Calls (min)", Measure.CALLS, Reduce.MIN),
          heading("Calls (avg)", Measure.CALLS, Reduce.MEAN),
          heading("Calls (max)", Measure.CALLS, Reduce.MAX),
          heading("Calls (total)", Measure.CALLS, Reduce.SUM),
          heading("Calls/rank (min)", Measure.CALLS, Reduce.MIN),
          heading("Calls/rank (avg)", Measure.CALLS, Reduce.MEAN),
          heading("Calls/rank (max)", Measure.CALLS, Reduce.MAX));

  private static Map.Entry<String, ColumnMeaning> heading(
      String text, Measure measure, @Nullable Reduce by) {
    return Map.entry(
        text, new ColumnMeaning(measure, Optional.ofNullable(by), Optional.of(Scan.ONE)));
  }

  /**
   * Empty for a column that says nothing about a whole region, such as an iteration's number.
   *
   * @param alias like {@code statedUnit}, empty if there is none
   */
  static Optional<ColumnMeaning> of(String name, String alias, String statedUnit) {
    List<String> steps = List.of(name.split("#", -1));
    String base = steps.get(steps.size() - 1);
    List<String> operations = steps.subList(0, steps.size() - 1);
    boolean inclusive =
        operations.contains("inclusive")
            || operations.contains("iscale")
            || base.contains(".inclusive.");
    Optional<Unit> stated = Unit.find(statedUnit.replaceFirst("^([mun]?)sec$", "$1s"));
    if (HOST_TIME.matcher(base).matches() || DEVICE_TIME.matcher(base).matches()) {
      Measure measure =
          HOST_TIME.matcher(base).matches()
              ? (inclusive ? Measure.TIME_INCLUSIVE : Measure.TIME)
              : (inclusive ? GPU_TIME_INCLUSIVE : GPU_TIME);
      return summed(measure, operations, stated.or(() -> impliedUnit(base, operations)));
    }
    if (base.equals("count") && operations.stream().anyMatch(SCALINGS::contains)) {
      // A sampled profile scales its count of samples to seconds.
      return summed(
          inclusive ? Measure.TIME_INCLUSIVE : Measure.TIME, operations, Optional.of(Scan.ONE));
    }
    if (!inclusive && (CALL_COUNTS.contains(base) || base.equals("count"))) {
      return summed(
          base.equals("count") ? SNAPSHOTS : Measure.CALLS, operations, Optional.of(Scan.ONE));
    }
    ColumnMeaning titled = HEADINGS.get(name);
    if (titled != null) {
      return Optional.of(
          new ColumnMeaning(titled.measure, titled.overRanks, stated.or(titled::unit)));
    }
    return base.equals("aggregate.slot")
        ? Optional.empty()
        : other(alias.isEmpty() ? name : alias, operations);
  }

  /** Caliper's recipes scale times to seconds, and its newer clocks count nanoseconds. */
  private static Optional<Unit> impliedUnit(String base, List<String> operations) {
    if (operations.stream().anyMatch(SCALINGS::contains)) {
      return Optional.of(Scan.ONE);
    }
    return base.endsWith(".ns") || !base.startsWith("time.")
        ? Optional.of(Unit.named("ns"))
        : Optional.empty();
  }

  /** A sum within each rank, with at most one reduction over the ranks around it. */
  private static Optional<ColumnMeaning> summed(
      Measure measure, List<String> operations, Optional<Unit> unit) {
    Predicate<String> isSum =
        step -> step.equals("sum") || step.equals("inclusive") || SCALINGS.contains(step);
    if (!operations.stream().skip(1).allMatch(isSum)) {
      return Optional.empty();
    }
    Optional<Reduce> outermost = operations.stream().findFirst().map(REDUCTIONS::get);
    if (operations.size() > 1 && outermost.isPresent()) {
      return Optional.of(new ColumnMeaning(measure, outermost, unit));
    }
    return operations.stream().allMatch(isSum)
        ? Optional.of(new ColumnMeaning(measure, Optional.empty(), unit))
        : Optional.empty();
  }

  /** A program's own metric keeps its name, and is only gated on request. */
  private static Optional<ColumnMeaning> other(String name, List<String> operations) {
    Optional<Reduce> reduce =
        operations.stream()
            .findFirst()
            .map(step -> step.equals("any") ? "max" : step.equals("inclusive") ? "sum" : step)
            .map(REDUCTIONS::get);
    return reduce.map(
        by ->
            new ColumnMeaning(
                Measure.cost(name, "").as(Role.OTHER).reducedBy(by).gated(Gate.WHEN_NAMED),
                Optional.empty(),
                Optional.of(Scan.ONE)));
  }

  ColumnMeaning asInclusive() {
    return measure.equals(Measure.TIME)
        ? new ColumnMeaning(Measure.TIME_INCLUSIVE, overRanks, unit)
        : this;
  }

  /** How two rows of one path and rank combine. */
  Reduce overRows() {
    return measure.role() == Role.OTHER && measure.unit().isEmpty() ? measure.reduce() : Reduce.SUM;
  }
}
