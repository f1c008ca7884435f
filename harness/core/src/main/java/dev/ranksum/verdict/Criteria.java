package dev.ranksum.verdict;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.spec.Tolerance;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What one case is held to, at one look.
 *
 * @param gatedKinds the kinds of metric that count in this run
 * @param falseAlarmRate this look's share of the run's
 * @param canGoOn whether more repetitions may follow
 * @param busy why the machine could not be trusted; null if it was quiet
 */
public record Criteria(
    String caseId,
    List<Tolerance> tolerances,
    Set<Kind> gatedKinds,
    double falseAlarmRate,
    boolean canGoOn,
    @Nullable String busy) {
  public Criteria(
      String caseId, List<Tolerance> tolerances, Set<Kind> gatedKinds, double falseAlarmRate) {
    this(caseId, tolerances, gatedKinds, falseAlarmRate, false, null);
  }

  /** The criteria for a look that may spend a share of these. */
  public Criteria atLook(double share, boolean more, @Nullable String cause) {
    return new Criteria(caseId, tolerances, gatedKinds, falseAlarmRate * share, more, cause);
  }
}
