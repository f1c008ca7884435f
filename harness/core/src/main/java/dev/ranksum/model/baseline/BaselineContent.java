package dev.ranksum.model.baseline;

import dev.ranksum.model.metric.MetricKey;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/**
 * All that one baseline file says.
 *
 * @param places the timings for which a portable file keeps an entry, though their values are on
 *     each testbed. Git merges what two branches put into two entries, but not two new entries side
 *     by side
 * @param outdated whether it was read from an earlier version of the format
 */
public record BaselineContent(
    String caseId,
    Scope scope,
    Origin origin,
    Baseline.Part part,
    Set<MetricKey> places,
    boolean outdated) {
  /**
   * The approval that began a file. It never changes, and each line only says how its own differs.
   */
  public record Origin(Approval approval, Provenance ran) {}

  /** Those of its lines and allowances, and its first. */
  public Stream<Approval> approvals() {
    return Stream.concat(Stream.of(origin.approval()), ofLines());
  }

  /** The last approval of which something is left; empty for a file that only keeps places. */
  public Optional<Approval> latest() {
    return ofLines()
        .max(Approval.BY_AGE)
        .or(() -> places.isEmpty() ? Optional.of(origin.approval()) : Optional.empty());
  }

  private Stream<Approval> ofLines() {
    return Stream.concat(
            part.metrics().stream().map(BaselineMetric::approval),
            part.accepted().stream().map(Allowance::approval))
        .flatMap(Optional::stream);
  }
}
