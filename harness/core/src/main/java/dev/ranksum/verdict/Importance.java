package dev.ranksum.verdict;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.code.Forecast;
import dev.ranksum.model.field.Difference;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Stream;

/** The order in which a case's metrics are listed. */
public final class Importance {
  private static final Comparator<MetricResult> ORDER =
      Comparator.comparing((MetricResult result) -> !result.gated())
          .thenComparing(MetricResult::verdict, Verdict.AS_TOLD)
          .thenComparing(result -> result.definition().kind(), Comparator.reverseOrder())
          .thenComparing(result -> result.role() != Role.DEFECT)
          .thenComparing(result -> result.role() != Role.CALLS)
          .thenComparing(result -> result.role().isInclusive())
          .thenComparing(Importance::isPredictedAsAWhole)
          .thenComparingDouble(result -> -size(result))
          .thenComparingDouble(result -> -largestShare(result))
          .thenComparing(MetricResult::key);

  private Importance() {}

  public static List<MetricResult> mostFirst(Stream<MetricResult> results) {
    return results.sorted(ORDER).toList();
  }

  /** A prediction that knows no function follows the metrics that can name one. */
  private static boolean isPredictedAsAWhole(MetricResult result) {
    Forecast growth = result.breakdown().growth();
    return growth != null
        && growth.drivers().stream().allMatch(one -> one.site().function().isEmpty());
  }

  private static double largestShare(MetricResult result) {
    RankSpread ranks = result.ranks();
    return ranks == null || !result.red() ? 0 : ranks.highest().value();
  }

  /** Seconds are ranked by how many were lost, and all else by its relative change. */
  private static double size(MetricResult result) {
    Difference difference =
        result.fieldDifference().map(Reason.FieldDiffers::difference).orElse(null);
    if (difference != null) {
      return difference instanceof Difference.InCells cells && cells.oneSided() == 0
          ? cells.norms().max() / cells.scale().max()
          : Double.POSITIVE_INFINITY;
    }
    double now = requireNonNullElse(result.current(), 0.0);
    if (result.definition().isInSeconds()) {
      return result.verdict() == Verdict.PASSED
          ? now
          : Math.abs(now - requireNonNullElse(result.baseline(), 0.0));
    }
    return result.change() != null ? Math.abs(result.change()) : now == 0 ? 0 : Double.MAX_VALUE;
  }
}
