package dev.ranksum.verdict.rule;

import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import java.util.Objects;
import java.util.Optional;

/** Finds where two sides did not measure the same thing, so that no rule can compare them. */
public final class Mismatch {
  private Mismatch() {}

  public static Optional<Ruling> between(Candidate candidate, Reference reference) {
    Metric metric = candidate.metric();
    Definition definition = candidate.definition();
    boolean byTools = metric.measure().is(Measure.Trait.BASIS_IS_TOOLCHAIN);
    // A change of compiler that the base lacks is a change like any other.
    if (!Objects.equals(definition.basis(), metric.measure().basis())
        && !(byTools && reference.revision().isPresent())) {
      return ruling(
          Verdict.INCONCLUSIVE,
          metric,
          byTools
              ? new Reason.OtherToolchain(
                  String.valueOf(definition.basis()), String.valueOf(metric.measure().basis()))
              : new Reason.OtherBasis(definition.basis(), metric.measure().basis()));
    }
    RankSpread before = reference.metric().ranks();
    RankSpread now = metric.ranks();
    if (before != null
        && !candidate.complete()
        && reference.allowance().isEmpty()
        && (now == null || now.count() < before.count())) {
      return ruling(Verdict.MISSING, metric, new Reason.FewerRanks(before.count()));
    }
    String unit = metric.measure().unit();
    if (!definition.unit().equals(unit)
        && reference.allowance().isEmpty()
        && !definition.unit().isEmpty()
        && !unit.isEmpty()) {
      return ruling(Verdict.CHANGED, metric, new Reason.OtherUnit(definition.unit(), unit));
    }
    return Optional.empty();
  }

  private static Optional<Ruling> ruling(Verdict verdict, Metric metric, Reason why) {
    return Optional.of(Ruling.unsized(verdict, metric.samples().median(), why));
  }
}
