package dev.ranksum.run.cases;

import dev.ranksum.derive.Derivations;
import dev.ranksum.derive.MeasuredCase;
import dev.ranksum.model.derived.Derived;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.CaseEvidence;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Derivable;
import dev.ranksum.verdict.Evidence;
import dev.ranksum.verdict.Rerun;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;

/**
 * Cases that are held to each other. Once all have been launched, it derives what follows from
 * them.
 */
public final class Group {
  /** For each case, what is derived on today's side and on the base's. */
  private record Sides(Map<CaseId, Derived> own, Map<CaseId, Derived> base) {}

  /** The reruns that belong together. The counts of two revisions would follow no common law. */
  private record Series(Rerun.Purpose purpose, String revision) {
    static Series of(Rerun rerun) {
      return new Series(
          rerun.purpose(), rerun.purpose() == Rerun.Purpose.RECOUNT ? rerun.revision() : "");
    }
  }

  private final List<CaseOutcome> outcomes;
  private final Sides first;
  private final Map<Series, Sides> reruns = new HashMap<>();

  /** In the order of the run. */
  public Group(List<CaseOutcome> outcomes) {
    this.outcomes = outcomes;
    first = derive(evidence -> Optional.of(evidence.first()));
  }

  private Sides derive(Function<CaseEvidence, Optional<Evidence>> series) {
    List<MeasuredCase> own = new ArrayList<>();
    List<MeasuredCase> base = new ArrayList<>();
    for (CaseOutcome outcome : outcomes) {
      outcome
          .launched()
          .map(CaseOutcome.Launched::evidence)
          .flatMap(series)
          .map(Evidence::sampled)
          .ifPresent(
              sampled -> {
                own.add(new MeasuredCase(outcome.wanted(), sampled.own()));
                sampled
                    .base()
                    .ifPresent(one -> base.add(new MeasuredCase(outcome.wanted(), one.measured())));
              });
    }
    return new Sides(Derivations.of(own), Derivations.of(base));
  }

  Derived derivedFor(CaseId id) {
    return first.own.getOrDefault(id, Derived.NOTHING);
  }

  /** The evidence on a case's derived metrics, from each series of launches that it has. */
  CaseEvidence evidenceOn(CaseId id, CaseOutcome.Launched launched) {
    CaseEvidence measured = launched.evidence();
    List<Rerun> again =
        measured.reruns().stream()
            .map(
                rerun ->
                    rerun.with(
                        evidenceOn(
                            id,
                            sidesOf(Series.of(rerun)),
                            rerun.evidence(),
                            Approved.NOTHING,
                            launched.criteria())))
            .toList();
    return new CaseEvidence(
        evidenceOn(id, first, measured.first(), launched.derived(), launched.criteria()),
        again,
        measured.obstacles());
  }

  private Sides sidesOf(Series series) {
    return reruns.computeIfAbsent(
        series,
        unused ->
            derive(
                evidence ->
                    evidence.reruns().stream()
                        .filter(rerun -> Series.of(rerun).equals(series))
                        .findFirst()
                        .map(Rerun::evidence)));
  }

  private static Evidence evidenceOn(
      CaseId id, Sides sides, Evidence series, Approved approved, Criteria criteria) {
    Sampled sampled = series.sampled();
    Derived now = sides.own.getOrDefault(id, Derived.NOTHING);
    Derivable owed = new Derivable(now, sampled.own());
    return new Evidence(
        sampled.with(
            sampled.own().with(now.metrics()),
            base -> owed.of(base.with(sides.base.getOrDefault(id, Derived.NOTHING).metrics()))),
        owed.of(approved),
        criteria.underLoadOf(series.criteria()));
  }
}
