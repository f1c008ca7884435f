package dev.ranksum.verdict.rule;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.ByRank;
import dev.ranksum.model.metric.EachRank;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import java.util.Optional;
import java.util.stream.Stream;

/** Judges a program's answers, which may move in neither direction, on any rank. */
final class ResultRule extends RepeatingRule {
  ResultRule() {
    super(Defaults.RESULT_BAND);
  }

  @Override
  public Optional<Reason> caveat(Candidate candidate) {
    return Variation.of(candidate.metric(), candidate.band(), candidate.fields())
        .map(Reason.class::cast);
  }

  @Override
  Stream<Reason> variation(Candidate candidate, boolean passed) {
    return caveat(candidate).stream();
  }

  @Override
  Verdict beyond(Candidate candidate, Leeway leeway, double change) {
    return Verdict.CHANGED;
  }

  @Override
  public Ruling judge(Candidate candidate, Reference reference) {
    Ruling overall = super.judge(candidate, reference);
    Metric metric = candidate.metric();
    // The largest result of all ranks says nothing of the others.
    if (overall.verdict() != Verdict.PASSED
        || (metric.byRank().isEmpty() && reference.metric().each().isEmpty())) {
      return overall;
    }
    ByRank now = metric.onEachRank();
    RankTest test = new RankTest(candidate.leeway(reference, now.digits()));
    Optional<EachRank> kept = keptBy(reference, now);
    if (kept.isEmpty()) {
      RankSpread before = reference.metric().ranks();
      Optional<Reason.OnRanks> moved =
          before == null || metric.ranks() == null
              ? Optional.empty()
              : test.compareBins(before, metric.ranks(), now.typical());
      return moved.map(why -> changed(overall, why)).orElse(overall.and(new Reason.RanksNotKept()));
    }
    int ranks = kept.get().distinctRanks().length;
    if (reference.allowance().isEmpty()
        && now.extremes().stream().anyMatch(launch -> launch.distinctRanks().length < ranks)) {
      return changed(overall, new Reason.FewerRanks(ranks));
    }
    return test.worstOf(kept.get(), now).map(why -> changed(overall, why)).orElse(overall);
  }

  @Override
  boolean agree(Candidate candidate, Reference stored, Reference base) {
    boolean reduced = super.agree(candidate, stored, base);
    if (!reduced || candidate.metric().byRank().isEmpty()) {
      return reduced;
    }
    ByRank now = candidate.metric().onEachRank();
    RankTest test = new RankTest(candidate.leeway(stored, now.digits()));
    return keptBy(stored, now)
        .flatMap(
            approved -> keptBy(base, now).map(theirs -> test.compare(approved, theirs).isEmpty()))
        .orElse(false);
  }

  /** A spread has no threads and no gaps, so it says too little about a result that has some. */
  private static Optional<EachRank> keptBy(Reference reference, ByRank now) {
    Metric line = reference.metric();
    return line.each()
        .or(
            () ->
                line.ranks() == null
                    ? Optional.of(EachRank.lone(line.value()))
                    : EachRank.of(line.ranks()).filter(all -> now.typical().isPlain()));
  }

  private static Ruling changed(Ruling overall, Reason why) {
    return new Ruling(
        Verdict.CHANGED,
        overall.current(),
        Double.NaN,
        Double.NaN,
        Stream.concat(
                Stream.of(why),
                overall.reasons().stream().filter(Reason.Unrepeatable.class::isInstance))
            .toList());
  }
}
