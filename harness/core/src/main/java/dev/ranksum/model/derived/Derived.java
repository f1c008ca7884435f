package dev.ranksum.model.derived;

import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import java.util.List;
import java.util.stream.Stream;

/**
 * What the other cases of its group add to one case.
 *
 * @param peerless the results that should agree with another case, and have none to agree with
 * @param gaps a sentence for each thing that could not be derived
 */
public record Derived(
    List<Metric> metrics, List<Peer> peers, List<MetricKey> peerless, List<String> gaps) {
  public static final Derived NOTHING = new Derived(List.of(), List.of(), List.of(), List.of());

  public Derived and(Derived other) {
    return new Derived(
        both(metrics, other.metrics),
        both(peers, other.peers),
        both(peerless, other.peerless),
        both(gaps, other.gaps));
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
