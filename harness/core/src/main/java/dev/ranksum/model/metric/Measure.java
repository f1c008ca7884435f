package dev.ranksum.model.metric;

import java.util.HashSet;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What a reader knows about a quantity that it yields.
 *
 * @param unit a base unit
 * @param sameAcross the axes of its scenario that the value must not depend on
 * @param basis the simulator and the platform that a simulated value holds for
 */
public record Measure(
    String name,
    Role role,
    String unit,
    Kind kind,
    Better better,
    Reduce reduce,
    boolean portable,
    Gate gate,
    Set<String> sameAcross,
    @Nullable String basis,
    Set<Trait> traits,
    Counting counting) {
  /** What only some metrics have. */
  public enum Trait {
    /** A count that did not repeat, and so is judged as a timing. */
    VARYING,

    /** It is read from a baseline, and was gated when it was approved. */
    APPROVED_AS_GATE,

    /** The scenario names its reduction, so two cases need only agree in the reduced value. */
    REDUCED_ON_REQUEST,
    /** Its basis names the tools that built and counted the program, which a change may replace. */
    BASIS_IS_TOOLCHAIN,
    /** A field that the scenario allows to have no finite cell. */
    MAY_BE_NAN,
    /** A field that its file keeps as an attribute. */
    ATTRIBUTE
  }

  public static final Measure TIME = cost("time", Unit.SECONDS).gated(Gate.BY_SHARE);
  public static final Measure TIME_INCLUSIVE =
      cost("time_inclusive", Unit.SECONDS).gated(Gate.BY_MAJOR_SHARE);
  public static final Measure CALLS = count("calls", "count");
  public static final Measure BYTES = count("bytes", "B");
  public static final Measure DEFECTS = count(MetricKey.DEFECTS, "count").as(Role.DEFECT);

  public Measure(
      String name,
      String unit,
      Kind kind,
      Better better,
      Reduce reduce,
      boolean portable,
      Gate gate,
      Set<String> sameAcross) {
    this(
        name,
        Role.byName(name),
        unit,
        kind,
        better,
        reduce,
        portable,
        gate,
        sameAcross,
        null,
        Set.of(),
        Counting.EXACT);
  }

  /** A timed quantity of which less is better. */
  public static Measure cost(String name, String unit) {
    return new Measure(
        name, unit, Kind.TIMED, Better.LOWER, Reduce.MAX, false, Gate.ALWAYS, Set.of());
  }

  /** A timed quantity of which more is better. */
  public static Measure rate(String name, String unit) {
    return new Measure(
        name, unit, Kind.TIMED, Better.HIGHER, Reduce.MIN, false, Gate.ALWAYS, Set.of());
  }

  /** A count that depends on timing, so that it is only gated on request. */
  public static Measure unsteadyCount(String name, String unit) {
    return cost(name, unit).reducedBy(Reduce.SUM).gated(Gate.WHEN_NAMED);
  }

  /** A time on a simulator's clock, which repeats exactly. */
  public static Measure simulated(String name) {
    return count(name, Unit.SECONDS).reducedBy(Reduce.MAX);
  }

  public static Measure result(String name, String unit) {
    return new Measure(
        name, unit, Kind.RESULT, Better.LOWER, Reduce.MAX, true, Gate.ALWAYS, Set.of());
  }

  public static Measure count(String name, String unit) {
    return new Measure(
        name, unit, Kind.EXACT, Better.LOWER, Reduce.SUM, true, Gate.ALWAYS, Set.of());
  }

  /** The same with a role that its name does not tell. */
  public Measure as(Role other) {
    return treated(other, reduce, gate, counting);
  }

  public Measure counted(Counting other) {
    return treated(role, reduce, gate, other);
  }

  public boolean isInSeconds() {
    return unit.equals(Unit.SECONDS);
  }

  /**
   * Whether other work on the machine can change it. A size in bytes is memory, whatever its name.
   */
  public boolean suffersFromLoad() {
    return !unit.equals(Unit.BYTES)
        && (role != Role.MEMORY || isInSeconds() || better == Better.HIGHER);
  }

  public Measure gated(Gate other) {
    return treated(role, reduce, other, counting);
  }

  public Measure holdingFor(@Nullable String other) {
    return defined(unit, kind, better, portable, other, traits);
  }

  public Measure reducedBy(Reduce other) {
    return treated(role, other, gate, counting);
  }

  public Measure with(Trait trait) {
    Set<Trait> more =
        Stream.concat(traits.stream(), Stream.of(trait)).collect(Collectors.toUnmodifiableSet());
    return defined(unit, kind, better, portable, basis, more);
  }

  public boolean is(Trait trait) {
    return traits.contains(trait);
  }

  /** The same, with a baseline for each testbed. */
  public Measure perTestbed() {
    return defined(unit, kind, better, false, basis, traits);
  }

  public Definition definition(String source) {
    return new Definition(unit, kind, better, portable, source, is(Trait.VARYING), basis);
  }

  public Measure definedAs(Definition other) {
    Set<Trait> kept = new HashSet<>(traits);
    kept.remove(Trait.VARYING);
    Measure plain =
        defined(
            other.unit(),
            other.kind(),
            other.better(),
            other.portable(),
            other.basis(),
            Set.copyOf(kept));
    return other.varies() ? plain.with(Trait.VARYING) : plain;
  }

  /** The same quantity, explained, reduced, gated or counted in another way. */
  private Measure treated(Role role, Reduce reduce, Gate gate, Counting counting) {
    return new Measure(
        name,
        role,
        unit,
        kind,
        better,
        reduce,
        portable,
        gate,
        sameAcross,
        basis,
        traits,
        counting);
  }

  /** The same name and treatment, with other values of what a {@link Definition} pins. */
  private Measure defined(
      String unit,
      Kind kind,
      Better better,
      boolean portable,
      @Nullable String basis,
      Set<Trait> traits) {
    return new Measure(
        name,
        role,
        unit,
        kind,
        better,
        reduce,
        portable,
        gate,
        sameAcross,
        basis,
        traits,
        counting);
  }
}
