package dev.ranksum.explain;

import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.metric.MetricKey;
import java.util.List;

/** What a reader must know of a case to believe its verdict. */
public sealed interface Remark {
  /**
   * The case has timings, but not for its own testbed. When CI gets another kind of runner, its
   * timings lose their gate, and that must be said.
   */
  record OtherTestbeds(String own, List<String> others) implements Remark {}

  /** The base was built or launched otherwise. */
  record RecipeDiffers(String revision, List<Provenance.Difference> differences)
      implements Remark {}

  /** The two sides have something in common that the change may have touched. */
  record Borrowed(String revision, List<String> what) implements Remark {}

  /**
   * Some gates have no baseline, and the base could not serve in its place.
   *
   * @param why a clause with the cause, and a sentence with the way out
   */
  record Unheld(List<MetricKey> metrics, String why) implements Remark {}
}
