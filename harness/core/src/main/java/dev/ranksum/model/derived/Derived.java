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
 * @param lawless the predictions that are not made, since their counts follow no law
 */
public record Derived(
    List<Metric> metrics,
    List<Peer> peers,
    List<MetricKey> peerless,
    List<String> gaps,
    List<Metric> lawless) {
  public static final Derived NOTHING = new Derived(List.of(), List.of(), List.of(), List.of());

  public Derived(
      List<Metric> metrics, List<Peer> peers, List<MetricKey> peerless, List<String> gaps) {
    this(metrics, peers, peerless, gaps, List.of());
  }

  public static Derived gap(String sentence) {
    return new Derived(List.of(), List.of(), List.of(), List.of(sentence));
  }

  /** Whether anything of a source was worked out. */
  public boolean hasAttempted(String source) {
    return both(metrics, lawless).stream().anyMatch(one -> one.source().equals(source));
  }

  public Derived and(Derived other) {
    return new Derived(
        both(metrics, other.metrics),
        both(peers, other.peers),
        both(peerless, other.peerless),
        both(gaps, other.gaps),
        both(lawless, other.lawless));
  }

  private static <T> List<T> both(List<T> first, List<T> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }
}
