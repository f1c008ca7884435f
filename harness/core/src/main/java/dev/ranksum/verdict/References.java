package dev.ranksum.verdict;

import static java.util.Objects.requireNonNull;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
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
 * For each metric, what it is held to: timings to the other side where there is one, and all else
 * to a stored line where there is one.
 */
final class References {
  private final Baseline baseline;
  private final Map<MetricKey, Reference> unmatched = new LinkedHashMap<>();
  private final Map<MetricKey, Allowance> allowances = new HashMap<>();

  References(Baseline baseline) {
    this.baseline = baseline;
    baseline.byKey().forEach((key, line) -> unmatched.put(key, Reference.stored(line)));
    Baseline.OtherSide other = baseline.other();
    if (other != null) {
      baseline.portable().accepted().stream()
          .filter(allowance -> allowance.against().equals(other.id()))
          .forEach(allowance -> allowances.put(allowance.key(), allowance));
      other.part().metrics().forEach(line -> offer(line, other));
    }
  }

  private void offer(BaselineMetric theirs, Baseline.OtherSide other) {
    Optional<Definition> pinned =
        Optional.ofNullable(unmatched.get(theirs.key())).map(stored -> stored.line().definition());
    boolean otherBasis =
        pinned
            .filter(stored -> !Objects.equals(stored.basis(), theirs.definition().basis()))
            .isPresent();
    Definition definition = otherBasis ? theirs.definition() : pinned.orElse(theirs.definition());
    if (definition.kind() == Kind.TIMED
        || otherBasis
        || (pinned.isEmpty() && !baseline.hasAllOf(definition))) {
      // A count that its baseline pins as varying may have held still on the other side.
      List<Doubles> runs =
          theirs.runs().isEmpty()
              ? List.of(Doubles.of(requireNonNull(theirs.value())))
              : theirs.runs();
      BaselineMetric line =
          new BaselineMetric(
              theirs.key(),
              theirs.value(),
              definition,
              theirs.gated(),
              theirs.resolution(),
              null,
              theirs.ranks(),
              definition.kind() == Kind.TIMED ? runs : List.of());
      unmatched.put(theirs.key(), onOtherSide(line, other));
    }
  }

  private Reference onOtherSide(BaselineMetric line, Baseline.OtherSide other) {
    return new Reference(
        line, Optional.of(other.id()), Optional.ofNullable(allowances.get(line.key())));
  }

  boolean has(MetricKey key) {
    return unmatched.containsKey(key);
  }

  /**
   * The reference of a measured metric, whose line may only pin its definition; empty if it is new.
   *
   * @param complete whether its source lists every call, so that a count that the reference lacks
   *     was zero
   */
  Optional<Reference> take(Metric metric, boolean complete) {
    Reference found = unmatched.remove(metric.key());
    Definition declared = metric.definition();
    if (found != null || !complete || declared.kind() != Kind.EXACT) {
      return Optional.ofNullable(found);
    }
    BaselineMetric zero =
        new BaselineMetric(metric.key(), 0.0, declared, true, 0, null, null, List.of());
    return baseline.hasAllOf(declared)
        ? Optional.of(Reference.stored(zero))
        : Optional.ofNullable(baseline.other())
            .filter(other -> other.part().wholeSources().contains(declared.source()))
            .map(other -> onOtherSide(zero, other));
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
