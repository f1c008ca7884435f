package dev.ranksum.verdict;

import dev.ranksum.model.Kind;
import dev.ranksum.model.Tolerance;
import java.util.List;
import java.util.Set;

/**
 * What one case is held to.
 *
 * @param gatedKinds the kinds of metric that count in this run
 * @param falseAlarmRate this case's share of the run's
 */
public record Criteria(
    String caseId, List<Tolerance> tolerances, Set<Kind> gatedKinds, double falseAlarmRate) {}
