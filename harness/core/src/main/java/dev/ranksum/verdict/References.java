package dev.ranksum.verdict;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.stats.Doubles;
import dev.ranksum.verdict.rule.Reference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * For each metric, what it is held to first: a timing to the other side where there is one, and all
 * else to a stored line where there is one. Where both exist, the one that is left is the second
 * reference.
 */
final class References {
  private final Baseline baseline;
  private final Map<MetricKey, Metric> measured = new HashMap<>();
  private final Set<MetricKey> blindSpots;
  private final Map<MetricKey, BaselineMetric> storedLines;
  private final Map<MetricKey, Reference> unmatched = new LinkedHashMap<>();
  private final Map<MetricKey, Reference> seconds = new HashMap<>();
  private final Map<MetricKey, Allowance> allowances = new HashMap<>();
  private final Map<Snapshot, Optional<Field>> approvedBeside = new HashMap<>();

  References(Baseline baseline, List<Metric> measured) {
    this.baseline = baseline;
    measured.forEach(metric -> this.measured.put(metric.key(), metric));
    Baseline.OtherSide other = baseline.other();
    storedLines = baseline.byKey();
    blindSpots = BlindSpots.of(baseline, storedLines, measured);
    storedLines.keySet().removeAll(blindSpots);
    storedLines.forEach((key, line) -> unmatched.put(key, stored(line)));
    if (other != null) {
      baseline.portable().accepted().stream()
          .filter(allowance -> allowance.against().equals(other.id()))
          .forEach(allowance -> allowances.put(allowance.key(), allowance));
      carryOver(other);
      other.part().metrics().forEach(line -> offer(line, other));
    }
  }

  /** An allowance for a metric that the other side lacks is for a count that was zero there. */
  private void carryOver(Baseline.OtherSide other) {
    if (baseline.lasting().isEmpty()) {
      return;
    }
    Map<MetricKey, BaselineMetric> theirs = Baseline.of(other.part()).byKey();
    for (Allowance allowance : baseline.lasting()) {
      BaselineMetric line = theirs.get(allowance.key());
      if (line == null || !allowance.isOvertakenBy(line)) {
        allowances.put(allowance.key(), allowance);
      }
    }
  }

  private Reference stored(BaselineMetric line) {
    Baseline.OtherSide other = baseline.other();
    BaselineMetric theirs = other == null ? line : other.approved().get(line.key());
    boolean same = theirs != null && theirs.hasValueOf(line);
    return new Reference(line, Optional.empty(), Optional.empty(), !same);
  }

  private void offer(BaselineMetric theirs, Baseline.OtherSide other) {
    MetricKey key = theirs.key();
    Metric own = measured.get(key);
    // A line that was counted with other tools than today's says nothing.
    String basis = own == null ? theirs.definition().basis() : own.measure().basis();
    Optional<Reference> stored =
        Optional.ofNullable(unmatched.get(key))
            .filter(one -> Objects.equals(one.line().definition().basis(), basis));
    Definition definition = stored.map(one -> one.line().definition()).orElse(theirs.definition());
    // A count that its baseline pins as varying may have held still on the other side.
    List<Doubles> runs =
        theirs.runs().isEmpty()
            ? List.of(Doubles.of(requireNonNull(theirs.value())))
            : theirs.runs();
    Reference measured =
        onOtherSide(
            new BaselineMetric(
                    key,
                    theirs.value(),
                    definition,
                    theirs.gated(),
                    theirs.resolution(),
                    null,
                    theirs.ranks(),
                    definition.kind() == Kind.TIMED ? runs : List.of(),
                    theirs.breakdown(),
                    theirs.field())
                .onEachRank(theirs.each()),
            other);
    // A count that a whole baseline lacks was zero. A result that it lacks is held to the other
    // side, unless this change pruned it.
    boolean absenceTells = definition.kind() == Kind.EXACT || other.approved().containsKey(key);
    boolean storedComesFirst =
        definition.kind() != Kind.TIMED
            && (stored.isPresent()
                || (absenceTells && !unmatched.containsKey(key) && knowsAsZero(key, definition)));
    if (storedComesFirst) {
      seconds.put(key, measured);
    } else {
      stored.filter(one -> one.line().value() != null).ifPresent(one -> seconds.put(key, one));
      unmatched.put(key, measured);
    }
  }

  private boolean knowsAsZero(MetricKey absent, Definition definition) {
    return baseline.hasAllOf(definition) && !blindSpots.contains(absent);
  }

  private Reference onOtherSide(BaselineMetric line, Baseline.OtherSide other) {
    return new Reference(
        line, Optional.of(other.id()), Optional.ofNullable(allowances.get(line.key())), false);
  }

  /**
   * Whether a value that only earlier releases made a metric is still judged. Beside another
   * revision a timing is not: that side has only the metrics that took its place, and a stored time
   * alone would be a stricter reference than it had before.
   */
  boolean keep(Metric former) {
    if (baseline.other() != null && former.measure().kind() == Kind.TIMED) {
      unmatched.remove(former.key());
    }
    return has(former.key());
  }

  boolean has(MetricKey key) {
    return unmatched.containsKey(key);
  }

  /**
   * The first reference of a measured metric, whose line may only pin its definition; empty if it
   * is new.
   *
   * @param complete whether its source lists every call, so that a count that the reference lacks
   *     was zero
   */
  Optional<Reference> take(Metric metric, boolean complete) {
    Reference found =
        Optional.ofNullable(unmatched.remove(metric.key())).orElseGet(() -> slowestRankOf(metric));
    if (found != null || !isZeroWhereAbsent(metric, complete)) {
      return Optional.ofNullable(found);
    }
    return knowsAsZero(metric.key(), metric.definition())
        ? Optional.of(Reference.stored(zero(metric)))
        : zeroOnOtherSide(metric);
  }

  /**
   * For an attribute that has no line, the one in the reference files of its collector. A baseline
   * may have been approved when attributes were not compared.
   */
  Optional<Reference> inApprovedFiles(Metric metric, FieldComparer comparer) {
    if (!metric.measure().is(Measure.Trait.ATTRIBUTE)) {
      return Optional.empty();
    }
    Field now = metric.fields().get(0);
    return approvedBeside
        .computeIfAbsent(now.snapshot(), this::approvedFrom)
        .flatMap(approved -> comparer.attributeBeside(approved, now))
        .map(
            field ->
                Reference.stored(
                    new BaselineMetric(
                        metric.key(),
                        field.summary().sizes().rms(),
                        metric.definition(),
                        false,
                        0,
                        null,
                        null,
                        List.of(),
                        Breakdown.NONE,
                        Optional.of(field))));
  }

  /** The approved field of some variable that these files have. */
  private Optional<Field> approvedFrom(Snapshot files) {
    return measured.values().stream()
        .filter(
            metric -> !metric.fields().isEmpty() && metric.fields().get(0).snapshot().equals(files))
        .map(Metric::key)
        .sorted()
        .flatMap(key -> Stream.ofNullable(storedLines.get(key)))
        .flatMap(line -> line.field().filter(Field::approved).stream())
        .findFirst();
  }

  /** Whether a reference is that of a stored baseline which has no line for it. */
  boolean lacksItsLine(Reference reference) {
    return reference.revision().isEmpty()
        && reference.line().field().isPresent()
        && !storedLines.containsKey(reference.line().key());
  }

  Optional<Reference> second(Metric metric, boolean complete, Reference first) {
    return Optional.ofNullable(seconds.get(metric.key()))
        .or(
            () ->
                first.revision().isEmpty()
                        && first.line().definition().kind() == Kind.EXACT
                        && isZeroWhereAbsent(metric, complete)
                    ? zeroOnOtherSide(metric)
                    : Optional.empty());
  }

  /** A rate that was approved by its fastest rank alone still has the slowest in its spread. */
  private @Nullable Reference slowestRankOf(Metric rate) {
    BaselineMetric fastest =
        rate.key().reduce() == Reduce.MIN && rate.measure().kind() == Kind.TIMED
            ? storedLines.get(rate.key().reducedBy(Reduce.MAX))
            : null;
    RankSpread ranks = fastest == null ? null : fastest.ranks();
    if (fastest == null
        || ranks == null
        || fastest.runs().isEmpty()
        || !haveTheSameRanks(rate, measured.get(fastest.key()))
        || !(ranks.highest().value() > 0)) {
      return null;
    }
    double share = ranks.lowest().value() / ranks.highest().value();
    return Reference.stored(
        new BaselineMetric(
            rate.key(),
            share * requireNonNull(fastest.value()),
            rate.definition(),
            fastest.gated(),
            fastest.resolution(),
            fastest.inputs(),
            ranks,
            fastest.runs().stream()
                .map(run -> Doubles.of(run.stream().map(value -> share * value)))
                .toList()));
  }

  /** Where a rank has threads, its fastest is in one spread and its slowest in the other. */
  private static boolean haveTheSameRanks(Metric slowest, @Nullable Metric fastest) {
    return fastest != null && Objects.equals(slowest.ranks(), fastest.ranks());
  }

  private static boolean isZeroWhereAbsent(Metric metric, boolean complete) {
    return complete && metric.measure().kind() == Kind.EXACT;
  }

  private Optional<Reference> zeroOnOtherSide(Metric metric) {
    return Optional.ofNullable(baseline.other())
        .filter(other -> other.part().wholeSources().contains(metric.source()))
        .map(other -> onOtherSide(zero(metric), other));
  }

  private static BaselineMetric zero(Metric metric) {
    return new BaselineMetric(
        metric.key(), 0.0, metric.definition(), true, 0, null, null, List.of());
  }

  /** What was not measured, but for what may be gone by an approval. */
  Stream<Reference> untaken() {
    return unmatched.values().stream()
        .filter(
            reference ->
                reference.line().value() != null
                    && reference
                        .allowance()
                        .filter(allowance -> allowance.value() == null)
                        .isEmpty());
  }
}
