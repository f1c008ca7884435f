package dev.ranksum.verdict;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.field.Field;
import dev.ranksum.model.field.FieldComparer;
import dev.ranksum.model.field.Snapshot;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Gate;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.metric.SampleRuns;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.stats.Doubles;
import dev.ranksum.verdict.rule.Reference;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Chooses what each metric is held to first: a timing to the base where there is one, and all else
 * to its baseline where there is one. Where both exist, the one that is left is the second
 * reference.
 */
final class References {
  private final Approved approved;
  private final Optional<Sampled.Base> base;
  private final Map<MetricKey, Metric> measured;
  private final Map<MetricKey, Metric> stored = new LinkedHashMap<>();
  private final Map<MetricKey, Reference> unmatched = new LinkedHashMap<>();
  private final Map<MetricKey, Reference> seconds = new HashMap<>();
  private final Map<MetricKey, Allowance> allowances = new HashMap<>();
  private final Map<Snapshot, Optional<Field>> approvedBeside = new HashMap<>();

  References(Approved approved, Sampled sampled) {
    this.approved = approved;
    base = sampled.base();
    measured = sampled.own().byKey();
    Stream.of(approved.portable(), approved.onTestbed())
        .flatMap(part -> part.metrics().stream())
        .forEach(metric -> stored.put(metric.key(), metric.definedAs(definitionOf(metric))));
    stored.forEach(
        (key, metric) ->
            unmatched.put(
                key,
                new Reference(
                    metric,
                    Optional.empty(),
                    Optional.empty(),
                    base.isPresent() && !approved.atBase().getOrDefault(key, false))));
    base.ifPresent(
        one -> {
          findAllowances(one);
          for (Metric metric : one.measured().metrics()) {
            if (metric.key().isDefect()) {
              offerDefect(metric);
            } else {
              offer(metric);
            }
          }
        });
  }

  /** A count that does not repeat is judged as a timing. One that only jitters has its own rule. */
  static Definition definitionOf(Metric metric) {
    Definition declared = metric.definition();
    return declared.kind() == Kind.EXACT
            && !metric.runs().isEmpty()
            && !metric.samples().allEqual()
            && isBeyondJitter(metric)
        ? declared.asVaryingCount()
        : declared;
  }

  /** Counted work is too slow to be repeated as a timing is. */
  private static boolean isBeyondJitter(Metric metric) {
    Counting counting = metric.measure().counting();
    Doubles samples = metric.samples();
    return !counting.jitters()
        || (!counting.byFunction()
            && metric.measure().role() != Role.CRITICAL_PATH
            && samples.max() - samples.min()
                > new Band(counting.usualBand(), counting.usualAmount()).around(samples.min()) / 2);
  }

  /** An allowance for a metric that the base lacks is for a count that was zero there. */
  private void findAllowances(Sampled.Base other) {
    approved.accepted().stream()
        .filter(allowance -> allowance.against().equals(other.id()))
        .forEach(allowance -> allowances.put(allowance.key(), allowance));
    Map<MetricKey, Metric> atBase =
        approved.lasting().isEmpty() ? Map.of() : other.measured().byKey();
    for (Allowance allowance : approved.lasting()) {
      Metric metric = atBase.get(allowance.key());
      if (metric == null || !allowance.isOvertakenBy(metric)) {
        allowances.put(allowance.key(), allowance);
      }
    }
  }

  private void offer(Metric atBase) {
    MetricKey key = atBase.key();
    // A baseline that was counted with other tools than today's says nothing.
    String basis = measured.getOrDefault(key, atBase).measure().basis();
    Optional<Reference> usable =
        Optional.ofNullable(unmatched.get(key))
            .filter(one -> Objects.equals(one.metric().measure().basis(), basis));
    Definition definition =
        usable.map(one -> one.metric().definition()).orElseGet(() -> definitionOf(atBase));
    Reference reference = onBase(atBase.definedAs(definition));
    // A count that a whole baseline lacks was zero. A result that it lacks is held to the base,
    // unless this change pruned it.
    boolean absenceTells = definition.kind() == Kind.EXACT || approved.atBase().containsKey(key);
    boolean storedComesFirst =
        definition.kind() != Kind.TIMED
            && (usable.isPresent()
                || (absenceTells && !unmatched.containsKey(key) && isWhole(key, definition)));
    if (storedComesFirst) {
      seconds.put(key, reference);
    } else {
      usable.filter(one -> !one.metric().runs().isEmpty()).ifPresent(one -> seconds.put(key, one));
      unmatched.put(key, reference);
    }
  }

  /** A defect that the base has is not this change's, whether it is approved or not. */
  private void offerDefect(Metric atBase) {
    MetricKey key = atBase.key();
    Metric known = stored.get(key);
    boolean approvedAsMended =
        known == null && approved.atBase().containsKey(key) && !measured.containsKey(key);
    if (known != null && known.value() >= atBase.value()) {
      seconds.put(key, onBase(atBase));
    } else if (!approvedAsMended) {
      unmatched.put(key, onBase(atBase));
    }
  }

  private boolean isWhole(MetricKey key, Definition definition) {
    return approved.partOf(definition).wouldList(key, definition.source());
  }

  private Reference onBase(Metric metric) {
    return new Reference(
        metric,
        base.map(Sampled.Base::id),
        Optional.ofNullable(allowances.get(metric.key())),
        false);
  }

  boolean has(MetricKey key) {
    return unmatched.containsKey(key);
  }

  /**
   * The first reference of a measured metric, which may have no values and only define it; empty if
   * the metric is new.
   *
   * @param complete whether its source lists every call, so that a count that the reference lacks
   *     was zero
   */
  Optional<Reference> take(Metric metric, boolean complete) {
    Reference found = unmatched.remove(metric.key());
    if (found == null && metric.key().isDefect()) {
      return zeroOnBase(metric).or(() -> Optional.of(Reference.stored(zero(metric))));
    }
    if (found != null || !isZeroWhereAbsent(metric, complete)) {
      return Optional.ofNullable(found);
    }
    return isWhole(metric.key(), metric.definition())
        ? Optional.of(Reference.stored(zero(metric)))
        : zeroOnBase(metric);
  }

  /**
   * For an attribute that the baseline does not list, the one in the reference files of its
   * collector.
   */
  Optional<Reference> inApprovedFiles(Metric metric, FieldComparer comparer) {
    if (!metric.measure().is(Measure.Trait.ATTRIBUTE)) {
      return Optional.empty();
    }
    Field now = metric.fields().get(0);
    return approvedBeside
        .computeIfAbsent(now.snapshot(), this::approvedFrom)
        .flatMap(files -> comparer.attributeBeside(files, now))
        .map(
            field ->
                Reference.stored(
                    new Metric(
                        metric.key(),
                        metric.measure(),
                        metric.source(),
                        SampleRuns.of(Doubles.of(field.summary().sizes().rms())),
                        0,
                        false,
                        null,
                        Breakdown.NONE,
                        List.of(field),
                        Optional.empty())));
  }

  /** The approved field of some variable that these files have. */
  private Optional<Field> approvedFrom(Snapshot files) {
    return measured.values().stream()
        .filter(
            metric -> !metric.fields().isEmpty() && metric.fields().get(0).snapshot().equals(files))
        .map(Metric::key)
        .sorted()
        .flatMap(key -> Stream.ofNullable(stored.get(key)))
        .flatMap(metric -> metric.field().filter(Field::approved).stream())
        .findFirst();
  }

  /** Whether a reference is a stored value of which the base's baseline has none. */
  boolean isFirstBaseline(Reference reference) {
    return reference.approvedByChange() && !approved.atBase().containsKey(reference.metric().key());
  }

  /** Whether a reference is from the files of a baseline that does not list it. */
  boolean isUnlisted(Reference reference) {
    return reference.revision().isEmpty()
        && !reference.metric().fields().isEmpty()
        && !stored.containsKey(reference.metric().key());
  }

  Optional<Reference> second(Metric metric, boolean complete, Reference first) {
    return Optional.ofNullable(seconds.get(metric.key()))
        .or(
            () ->
                first.revision().isEmpty()
                        && first.metric().measure().kind() == Kind.EXACT
                        && isZeroWhereAbsent(metric, complete)
                    ? zeroOnBase(metric)
                    : Optional.empty());
  }

  private static boolean isZeroWhereAbsent(Metric metric, boolean complete) {
    return complete && metric.measure().kind() == Kind.EXACT;
  }

  private Optional<Reference> zeroOnBase(Metric metric) {
    return base.filter(one -> one.measured().wouldList(metric.key(), metric.source()))
        .map(one -> onBase(zero(metric)));
  }

  private static Metric zero(Metric metric) {
    return new Metric(
        metric.key(),
        metric.measure().gate() == Gate.WHEN_NAMED
            ? metric.measure()
            : metric.measure().with(Measure.Trait.APPROVED_AS_GATE),
        metric.source(),
        Doubles.of(0),
        0,
        false,
        null);
  }

  /** What was not measured, but for what may be gone by an approval. */
  Stream<Reference> untaken() {
    return unmatched.values().stream()
        .filter(
            reference ->
                !reference.metric().runs().isEmpty()
                    && reference
                        .allowance()
                        .filter(allowance -> allowance.value() == null)
                        .isEmpty());
  }

  /** The share of its own side's run time that a reference has; 1 where that side has no clock. */
  double shareOf(Reference reference) {
    Metric metric = reference.metric();
    double runTime =
        (reference.revision().isPresent()
                ? base.orElseThrow().measured()
                : approved.partOf(metric.definition()))
            .runTimeOf(metric);
    return runTime > 0 ? metric.value() / runTime : 1;
  }
}
