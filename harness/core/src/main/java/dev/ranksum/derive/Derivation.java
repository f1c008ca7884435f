package dev.ranksum.derive;

import dev.ranksum.model.derived.Derived;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.CaseId;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Something that follows from several cases of one scenario. */
interface Derivation {
  /** The axes on which the cases differ that it takes together with this one. */
  Stream<String> axesOf(Case wanted);

  /** Whether the others of its group need this case. */
  default boolean isPeer(Case wanted) {
    return true;
  }

  /** For the cases of a group that were measured, in their order. */
  Map<CaseId, Derived> of(List<MeasuredCase> group);

  /**
   * Stand-ins for its metrics, as noisy as those will be. They show during the launches whether the
   * case has been repeated often enough.
   */
  default List<Metric> previewOf(MeasuredCase member) {
    return List.of();
  }
}
