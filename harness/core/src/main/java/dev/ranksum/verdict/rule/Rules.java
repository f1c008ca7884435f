package dev.ranksum.verdict.rule;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.References;
import dev.ranksum.verdict.Scaling;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import org.jspecify.annotations.Nullable;

/** Chooses the rule for a metric, or says why none can judge it. */
public record Rules(Measured measured, References references, Criteria criteria) {
  public Ruling judge(Match match, double falseAlarmRate) {
    BaselineMetric stored = match.stored();
    if (stored == null) {
      return Ruling.without(Verdict.NEW, match.metric().samples().median(), caveatOfNew(match));
    }
    return mismatch(match, stored).orElseGet(() -> compare(match, stored, falseAlarmRate));
  }

  /** What to know before approving a metric. */
  private @Nullable String caveatOfNew(Match match) {
    Definition definition = match.definition();
    Doubles samples = match.metric().samples();
    if (definition.varies()) {
      return "a count that varies between repetitions, so it is judged as a timing";
    }
    if (definition.kind() == Kind.TIMED && !samples.allEqual()) {
      return criteria.busy();
    }
    boolean unsteady =
        definition.kind() == Kind.RESULT
            && DirectRule.judge(
                        definition,
                        samples.median(),
                        samples,
                        match.policy().band(),
                        match.metric().resolution())
                    .verdict()
                != Verdict.PASSED;
    return unsteady
        ? "it varies between repetitions by more than its band, so it will not pass until a tolerance widens that"
        : null;
  }

  /** Where the two sides did not measure the same thing, their values are not compared. */
  private Optional<Ruling> mismatch(Match match, BaselineMetric stored) {
    Metric metric = match.metric();
    Definition definition = match.definition();
    double current = metric.samples().median();
    if (!Objects.equals(definition.basis(), metric.measure().basis())) {
      return Optional.of(
          Ruling.without(
              Verdict.INCONCLUSIVE,
              current,
              "its baseline is from "
                  + definition.basis()
                  + ", and this run used "
                  + requireNonNullElse(metric.measure().basis(), "no simulator")
                  + ", which says nothing of the code; approve to gate it again"));
    }
    RankSpread before = stored.ranks();
    RankSpread now = metric.ranks();
    if (before != null
        && !measured.completeSources().contains(metric.source())
        && (now == null || now.count() < before.count())) {
      return Optional.of(
          Ruling.without(
              Verdict.MISSING,
              current,
              "it came from "
                  + Words.count(before.count(), "rank")
                  + ", and some no longer give it"));
    }
    String unit = metric.measure().unit();
    if (!definition.unit().equals(unit) && !definition.unit().isEmpty() && !unit.isEmpty()) {
      return Optional.of(
          Ruling.without(
              Verdict.CHANGED,
              current,
              "its unit was \"" + definition.unit() + "\" and is now \"" + unit + "\""));
    }
    return Optional.empty();
  }

  private Ruling compare(Match match, BaselineMetric stored, double falseAlarmRate) {
    Metric metric = match.metric();
    Definition definition = match.definition();
    Band band = match.policy().band();
    double resolution =
        Math.max(
            stored.resolution(),
            definition.kind() == metric.measure().kind() ? metric.resolution() : 0);
    if (definition.kind() == Kind.TIMED) {
      // An efficiency shares its reference's error over all its samples, so they are no independent
      // pairs.
      boolean paired =
          references.sideOf(metric.key()) != null
              && stored.runs().get(0).size() == metric.samples().size()
              && !metric.source().equals(Scaling.SOURCE);
      return timed(
          new TimedRule(
              definition.better(), band, resolution, paired, falseAlarmRate, criteria.canGoOn()),
          stored,
          metric.samples());
    }
    double value = requireNonNull(stored.value());
    Ruling ruling = DirectRule.judge(definition, value, metric.samples(), band, resolution);
    if (ruling.verdict() == Verdict.PASSED
        && resolution > stored.resolution()
        && DirectRule.judge(definition, value, metric.samples(), band, stored.resolution())
                .verdict()
            != Verdict.PASSED) {
      return ruling.as(
          Verdict.INCONCLUSIVE,
          "it is now printed in steps of "
              + Numbers.exact(resolution)
              + ", too coarse to hold it to its band; print more digits, or approve");
    }
    RankSpread before = stored.ranks();
    RankSpread now = metric.ranks();
    boolean eachRank =
        definition.kind() == Kind.RESULT
            && metric.key().reduce() == Reduce.MAX
            && ruling.verdict() == Verdict.PASSED;
    return eachRank && before != null && now != null
        ? DirectRule.judgeEachRank(ruling, before, now, band, resolution)
        : ruling;
  }

  private Ruling timed(TimedRule rule, BaselineMetric stored, Doubles samples) {
    double before = requireNonNull(stored.value());
    Ruling ruling = rule.judge(before, stored.runs(), samples);
    Optional<Double> allowed = references.allowance(stored.key()).map(Allowance::value);
    if (allowed.isPresent()
        && (ruling.verdict() == Verdict.REGRESSED || ruling.verdict() == Verdict.INCONCLUSIVE)) {
      DoubleUnaryOperator approved =
          value -> before == 0 ? value + allowed.get() : value * allowed.get();
      Verdict beyond =
          rule.judge(
                  approved.applyAsDouble(before),
                  stored.runs().stream()
                      .map(run -> Doubles.of(run.stream().map(approved)))
                      .toList(),
                  samples)
              .verdict();
      String size = before == 0 ? "this change" : Numbers.change(allowed.get() - 1);
      ruling =
          ruling.as(
              beyond == Verdict.IMPROVED ? Verdict.PASSED : beyond,
              (beyond == Verdict.REGRESSED ? "only " : "")
                  + size
                  + " is approved against this revision");
    }
    String busy = criteria.busy();
    // Samples that are all the same come from no clock, so load cannot have touched them.
    if (busy == null || ruling.verdict() == Verdict.PASSED || samples.allEqual()) {
      return ruling;
    }
    return ruling.as(Verdict.INCONCLUSIVE, busy + "; run again when it is quiet");
  }
}
