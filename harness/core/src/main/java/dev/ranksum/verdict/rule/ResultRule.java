package dev.ranksum.verdict.rule;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Judges a program's answers, which may move in neither direction, on any rank. */
final class ResultRule extends RepeatingRule {
  @Override
  public double usualBand() {
    return Defaults.RESULT_BAND;
  }

  @Override
  public Optional<Reason> caveat(Candidate candidate) {
    Doubles samples = candidate.samples();
    return samples.allEqual()
        ? Optional.empty()
        : Optional.of(
            new Reason.Unrepeatable(
                new Leeway(candidate.band(), candidate.metric().resolution())
                    .outlier(samples.median(), samples)
                    .isPresent(),
                Optional.of(new Reason.Varies(samples.min(), samples.max()))));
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
    RankSpread before = reference.line().ranks();
    RankSpread now = candidate.metric().ranks();
    // The largest result of all ranks says nothing of the others.
    if (overall.verdict() != Verdict.PASSED
        || candidate.metric().key().reduce() != Reduce.MAX
        || before == null
        || now == null
        || before.count() != now.count()) {
      return overall;
    }
    Leeway leeway = new Leeway(candidate.band(), candidate.resolution(reference));
    return IntStream.range(0, now.binCount())
        .filter(bin -> !leeway.covers(before.bin(bin), now.bin(bin)))
        .mapToObj(
            bin ->
                new Reason.MovedOnRank(
                    bin * now.width(), now.width() > 1, before.bin(bin), now.bin(bin)))
        .map(why -> Ruling.unsized(Verdict.CHANGED, overall.current(), why))
        .findFirst()
        .orElse(overall);
  }
}
