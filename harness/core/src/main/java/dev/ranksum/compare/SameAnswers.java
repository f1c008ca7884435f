package dev.ranksum.compare;

import dev.ranksum.experiment.AnswerCheck;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.text.Numbers;
import dev.ranksum.verdict.Approved;
import dev.ranksum.verdict.Criteria;
import dev.ranksum.verdict.Evidence;
import java.util.LinkedHashMap;
import java.util.Map;

/** Judges the answers of another order as those of another revision, by the case's tolerances. */
record SameAnswers(Criteria criteria) implements AnswerCheck {
  private static final int FEWEST_DIGITS = 7;

  @Override
  public Map<MetricKey, String> moved(Measured usual, Measured other) {
    Map<MetricKey, String> moved = new LinkedHashMap<>();
    new Evidence(Sampled.of(other).beside("", usual), Approved.NOTHING, criteria.only(Kind.RESULT))
        .verdicts().stream()
            .filter(answer -> answer.gated() && answer.verdict() != Verdict.PASSED)
            .forEach(answer -> moved.put(answer.key(), clauseOf(answer)));
    return moved;
  }

  private static String clauseOf(MetricResult answer) {
    boolean isField = answer.role() == Role.FIELD;
    String name = isField ? "the field " + answer.key().region() : answer.key().toString();
    Double before = answer.baseline();
    Double now = answer.current();
    if (before == null || now == null) {
      return name + (now == null ? " is missing" : " appears");
    }
    if (isField || answer.has(Reason.OnRanks.class::isInstance)) {
      return answer
          .reasonsOf(Reason.MovedOnRank.class)
          .findFirst()
          .map(one -> name + " on " + one.origin() + change(answer, one.before(), one.now()))
          .orElse(name + " differs");
    }
    return name + change(answer, before, now);
  }

  private static String change(MetricResult answer, double before, double now) {
    String unit = answer.definition().unit();
    int digits = Math.max(FEWEST_DIGITS, Numbers.digitsToTellApart(before, now, unit));
    return " is "
        + Numbers.quantity(now, unit, digits)
        + " and not "
        + Numbers.quantity(before, unit, digits);
  }
}
