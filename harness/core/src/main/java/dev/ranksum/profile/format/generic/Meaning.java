package dev.ranksum.profile.format.generic;

import dev.ranksum.input.Printed;
import dev.ranksum.input.table.DecimalMarks;
import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Rank;
import dev.ranksum.profile.Series;
import dev.ranksum.profile.format.Table;
import dev.ranksum.profile.format.Timers;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a user says about the values that {@code regex}, {@code csv} and {@code json} find. */
final class Meaning {
  static final List<String> KEYS =
      List.of(
          "region",
          "measure",
          "kind",
          "better",
          "unit",
          "reduce",
          "portable",
          "same_across",
          "matches",
          "decimal_mark");

  /** The parts of a measurement that the data itself may give. */
  static final List<String> FIELDS =
      List.of("value", "region", "rank", "thread", "measure", "unit");

  private static final Pattern NAMES_A_RATE =
      Pattern.compile(
          "(?i)bandwidth|throughput|flops|iops|speedup|efficiency|per_?s(ec(ond)?)?$|/s$");
  private static final String DEFAULT_REGION = "main";
  private static final Set<String> COUNTED_UNITS = Set.of("count", Unit.BYTES, "flop");

  /**
   * {@code %g} prints 0.5 for 0.500000, so a result with fewer digits than this is taken as exact.
   */
  private static final int FEWEST_ROUNDED_DIGITS = 3;

  private final Settings settings;
  private final boolean countsAreExact;
  private final Optional<Kind> kind;
  private final Optional<Better> better;
  private final Optional<Reduce> reduce;
  private final Optional<Boolean> portable;
  private final Table.@Nullable Repeats repeats;
  private final Optional<String> decimalMark;
  private final Set<String> sameAcross;
  private final List<String> ungated;
  private final Map<List<String>, Scale> scales = new HashMap<>();

  /** How the values of one measure and unit are read. */
  private record Scale(Measure measure, Unit unit) {}

  /** What a value is found for. */
  enum Use {
    VALUE,
    /** A value that {@code numbered: true} would keep apart from an earlier one like it. */
    NUMBERABLE,
    /** The data says that it is a further measurement of an earlier value. */
    REPEAT
  }

  /** One value as it was found; a part that the data does not give is empty. */
  record Found(
      String value,
      String region,
      Labels labels,
      String rank,
      String thread,
      String measure,
      String unit) {}

  /**
   * Reads the settings.
   *
   * @param countsAreExact whether a value in counts, bytes or flops is {@code exact} unless the
   *     user says otherwise
   */
  Meaning(Settings settings, boolean countsAreExact) {
    this.settings = settings;
    this.countsAreExact = countsAreExact;
    kind = settings.choice("kind", Kind.class);
    better = settings.choice("better", Better.class);
    reduce = settings.choice("reduce", Reduce.class);
    portable = settings.flag("portable");
    repeats = settings.choice("matches", Table.Repeats.class).orElse(null);
    decimalMark = settings.oneOf("decimal_mark", List.of(".", ","));
    sameAcross = settings.axes("same_across");
    ungated = settings.texts("ungated");
    Stream.of("region", "measure", "unit")
        .forEach(key -> settings.text(key).ifPresent(unused -> {}));
    if (!sameAcross.isEmpty() && kind.orElse(Kind.TIMED) != Kind.RESULT) {
      throw settings.error("same_across", "\"same_across\" compares results. Add kind: result.");
    }
    if (portable.orElse(false)
        && kind.orElse(countsAreExact ? Kind.EXACT : Kind.TIMED) == Kind.TIMED) {
      throw settings.error(
          "portable",
          "a timing holds for one testbed only. Remove \"portable\", or set kind: exact.");
    }
  }

  /** Whether a value that comes again takes the place of the earlier ones. */
  boolean keepsLastOrLargest() {
    return repeats == Table.Repeats.LAST || repeats == Table.Repeats.MAX;
  }

  /**
   * Adds a value.
   *
   * @param withPoint gives a number a decimal point, where the source shows what its commas mark
   */
  void add(
      Table table,
      Found found,
      Use use,
      UnaryOperator<String> withPoint,
      Function<String, CaseFailure> error) {
    String region = given(found.region(), "region").orElse(DEFAULT_REGION);
    Scale scale =
        scales.computeIfAbsent(List.of(found.measure(), found.unit()), unused -> scale(found));
    Series series = new Series(region, found.labels(), Timers.withRoleOf(region, scale.measure()));
    String number = found.value();
    if (decimalMark.isPresent()) {
      number = DecimalMarks.withPoint(number, decimalMark.get());
    } else if (scale.measure().kind() != Kind.EXACT || !DecimalMarks.mayBeGrouped(number)) {
      // A count that rises from 999 to 1,001 must not pass for one that fell.
      number = withPoint.apply(number);
    }
    Printed printed = Printed.parse(number, series.toString(), error);
    Rank rank =
        Rank.parse(found.rank())
            .orElseThrow(
                () ->
                    error.apply(
                        "the rank is "
                            + Words.quoted(found.rank())
                            + ", and must be a number, min, mean, max or sum."));
    OptionalInt thread =
        thread(found.thread())
            .orElseThrow(
                () ->
                    error.apply(
                        "the thread is "
                            + Words.quoted(found.thread())
                            + ", and must be a number."));
    boolean whole = found.value().strip().matches("[+-]?[\\d,]+") && printed.number().scale() == 0;
    boolean timed = scale.measure().kind() == Kind.TIMED;
    if (!timed
        && whole
        && new BigDecimal(printed.number().doubleValue()).compareTo(printed.number()) != 0) {
      throw error.apply(
          series
              + " is "
              + found.value()
              + ", and only 15 of its digits could be compared. Print it in two halves, or modulo 10^15.");
    }
    boolean rounded =
        timed
            || (!whole
                && printed.number().precision() >= FEWEST_ROUNDED_DIGITS
                && !isWholeCount(scale, printed));
    if (!table.add(
        series,
        rank,
        thread,
        printed.value(scale.unit()),
        rounded ? printed.resolution(scale.unit()) : 0,
        repeats == null && use == Use.REPEAT ? Table.Repeats.MEDIAN : repeats)) {
      throw error.apply(
          series
              + (rank instanceof Rank.One ? " of rank " + rank : "")
              + " comes more than once. Choose with matches: first, last, sum, max, min, mean or median, "
              + (use == Use.NUMBERABLE ? "keep each with numbered: true, " : "")
              + "or tell the values apart by a label or a rank.");
    }
  }

  /** A thread is written as a rank is, but has no reductions. Empty if the text is no thread. */
  private static Optional<OptionalInt> thread(String text) {
    return Rank.parse(text)
        .filter(parsed -> !(parsed instanceof Rank.Reduced))
        .map(
            parsed ->
                parsed instanceof Rank.One one
                    ? OptionalInt.of(one.number())
                    : OptionalInt.empty());
  }

  /**
   * A count such as {@code 1.25e3} or {@code 40.0} is exact, so a change in its last digit is no
   * rounding.
   */
  private static boolean isWholeCount(Scale scale, Printed printed) {
    return scale.measure().kind() == Kind.EXACT
        && scale.unit().factor().compareTo(BigDecimal.ONE) == 0
        && Numbers.isWhole(printed.number().doubleValue());
  }

  private Scale scale(Found found) {
    Optional<String> statedName = given(found.measure(), "measure");
    // One unit for a whole table is meant for its timings, and must not turn its counts into
    // seconds.
    boolean counted = found.unit().isBlank() && found.measure().strip().matches("(?i)calls|bytes");
    Optional<Unit> statedUnit =
        given(found.unit(), "unit")
            .map(Unit::named)
            .filter(
                unit ->
                    !counted
                        || unit.base()
                            .equals(impliedUnit(found.measure().strip().toLowerCase(Locale.ROOT))));
    String name =
        statedName.orElse(
            kind.orElse(Kind.TIMED) == Kind.TIMED
                    && statedUnit.filter(unit -> !unit.base().equals(Unit.SECONDS)).isEmpty()
                ? "time"
                : "value");
    Unit unit = statedUnit.orElseGet(() -> Unit.named(impliedUnit(name.toLowerCase(Locale.ROOT))));
    Kind judgedAs =
        kind.orElse(
            countsAreExact && COUNTED_UNITS.contains(unit.base()) ? Kind.EXACT : Kind.TIMED);
    boolean rate =
        unit.base().isEmpty()
            ? NAMES_A_RATE.matcher(name).find() || Unit.named(name).isRate()
            : unit.isRate();
    Better direction = better.orElse(rate ? Better.HIGHER : Better.LOWER);
    Reduce usual =
        switch (judgedAs) {
          case TIMED -> direction == Better.HIGHER ? Reduce.MIN : Reduce.MAX;
          case EXACT -> unit.base().equals(Unit.SECONDS) ? Reduce.MAX : Reduce.SUM;
          case RESULT -> Reduce.MAX;
        };
    Measure measure =
        new Measure(
            name,
            unit.base(),
            judgedAs,
            direction,
            reduce.orElse(usual),
            judgedAs != Kind.TIMED && portable.orElse(true),
            ungated.stream().anyMatch(name::equalsIgnoreCase) ? Gate.WHEN_NAMED : Gate.ALWAYS,
            sameAcross);
    return new Scale(
        judgedAs == Kind.RESULT && reduce.isPresent()
            ? measure.with(Measure.Trait.REDUCED_ON_REQUEST)
            : measure,
        unit);
  }

  private String impliedUnit(String measure) {
    if (measure.matches("(.*[_ ])?(time|seconds)(_inclusive)?")) {
      return Unit.SECONDS;
    }
    if (measure.equals("bytes")) {
      return Unit.BYTES;
    }
    return measure.equals("calls") || kind.orElse(Kind.TIMED) == Kind.EXACT ? "count" : "";
  }

  private Optional<String> given(String inData, String key) {
    return inData.isBlank() ? settings.text(key) : Optional.of(inData.strip());
  }
}
