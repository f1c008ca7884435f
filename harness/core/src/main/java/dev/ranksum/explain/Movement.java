package dev.ranksum.explain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Numbers;
import org.jspecify.annotations.Nullable;

/** A metric's change as people read it: {@code 1.2 ms -> 1.35 ms (+12 % [9, 15])}. */
public final class Movement {
  private Movement() {}

  public static String of(MetricResult result) {
    // The reduced value has not moved, and would read as no change.
    for (Reason reason : result.reasons()) {
      if (reason instanceof Reason.MovedOnRank moved) {
        return Numbers.exact(moved.before())
            + " -> "
            + Numbers.exact(moved.now())
            + " on "
            + moved.origin();
      }
    }
    String change = change(result);
    return before(result) + " -> " + after(result) + (change.isEmpty() ? "" : " (" + change + ")");
  }

  /** What a sentence calls a metric. */
  public static String subject(MetricResult result) {
    return switch (result.role()) {
      case FIELD -> result.key().region();
      case DEFECT -> DefectStory.subject(result);
      default -> result.key().toString();
    };
  }

  public static String before(MetricResult result) {
    return value(result, result.baseline());
  }

  public static String after(MetricResult result) {
    return value(result, result.current());
  }

  public static String change(MetricResult result) {
    Double change = result.change();
    Values.Interval interval = result.interval().orElse(null);
    if (change == null || result.role() == Role.FIELD) {
      return "";
    }
    double before = requireNonNull(result.baseline());
    double now = requireNonNull(result.current());
    if (interval == null
        || before * now < 0
        || result.definition().kind() != Kind.TIMED
        || Numbers.percent(interval.low()).equals(Numbers.percent(interval.high()))) {
      return Numbers.change(before, now, result.definition().unit());
    }
    return Numbers.change(change)
        + " ["
        + Numbers.percent(interval.low())
        + ", "
        + Numbers.percent(interval.high())
        + "]";
  }

  private static String value(MetricResult result, @Nullable Double value) {
    if (value == null) {
      return "-";
    }
    String unit = result.definition().unit();
    Kind kind = result.definition().kind();
    // The last digits of a timing that passed are noise.
    int apart =
        kind == Kind.TIMED && result.verdict() == Verdict.PASSED
            ? 3
            : Numbers.digitsToTellApart(
                requireNonNullElse(result.baseline(), value),
                requireNonNullElse(result.current(), value),
                unit);
    return (result.role() == Role.FIELD ? "rms " : "")
        + Numbers.quantity(value, unit, kind == Kind.RESULT ? Math.max(7, apart) : apart);
  }
}
