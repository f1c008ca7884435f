package dev.ranksum.verdict;

import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.sample.Sampled;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One series of launches, with all that it is judged by. It is judged once, when first asked. */
public final class Evidence {
  private final Sampled sampled;
  private final Approved approved;
  private final Criteria criteria;
  private @Nullable List<MetricResult> verdicts;

  /** With the {@code criteria} of the look that ended the launches. */
  public Evidence(Sampled sampled, Approved approved, Criteria criteria) {
    this.sampled = sampled;
    this.approved = approved;
    this.criteria = criteria;
  }

  public Sampled sampled() {
    return sampled;
  }

  public Approved approved() {
    return approved;
  }

  public Criteria criteria() {
    return criteria;
  }

  /** Whether a timing can fail the run. To tell that, no rule is applied. */
  public boolean gatesTimings() {
    return judge().gatesTimings();
  }

  /** Every metric of either side against its references, most important first. */
  public List<MetricResult> verdicts() {
    if (verdicts == null) {
      List<MetricResult> all = judge().judgeAll();
      verdicts = sampled.shared() ? all.stream().map(MetricResult::besideOtherCases).toList() : all;
    }
    return verdicts;
  }

  private Judge judge() {
    return new Judge(sampled, approved, criteria);
  }
}
