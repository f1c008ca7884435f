package dev.ranksum.model.baseline;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.MetricKey;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one case is judged against: its portable metrics, those of one testbed, and perhaps another
 * revision that ran beside it.
 *
 * @param lasting the allowances that were approved against an earlier revision, and carry over to
 *     that one
 */
public record Baseline(
    Part portable, Part onTestbed, @Nullable OtherSide other, List<Allowance> lasting) {
  public static final Baseline NONE = new Baseline(Part.EMPTY, Part.EMPTY, null);

  public Baseline(Part portable, Part onTestbed, @Nullable OtherSide other) {
    this(portable, onTestbed, other, List.of());
  }

  /**
   * What one file holds.
   *
   * @param wholeSources the formats of which every metric was approved, so that a count that is not
   *     here was zero
   */
  public record Part(
      List<BaselineMetric> metrics, Set<String> wholeSources, List<Allowance> accepted) {
    public static final Part EMPTY = new Part(List.of(), Set.of(), List.of());

    /** Every metric of its sources. */
    public static Part whole(List<BaselineMetric> metrics) {
      return new Part(
          metrics,
          metrics.stream()
              .map(metric -> metric.definition().source())
              .flatMap(FirstProbe::wholeSourcesFor)
              .collect(toSet()),
          List.of());
    }

    /** The run that each allowance was approved from, by {@link MetricKey#name}. */
    public Map<String, String> acceptedRuns() {
      Map<String, String> runs = new TreeMap<>();
      accepted.forEach(
          one -> one.approval().ifPresent(approval -> runs.put(one.key().name(), approval.run())));
      return runs;
    }
  }

  /**
   * The metrics of a revision whose launches were interleaved with this one's.
   *
   * @param id its commit, or a hash of its files
   * @param approved the lines of its own baseline files
   */
  public record OtherSide(String id, Part part, Map<MetricKey, BaselineMetric> approved) {}

  /** A baseline that is held in memory only: the whole of one side of a comparison. */
  public static Baseline of(Part all) {
    return new Baseline(all, all, null);
  }

  public Baseline beside(OtherSide side) {
    return new Baseline(portable, onTestbed, side, lasting);
  }

  public Baseline carrying(List<Allowance> allowances) {
    return new Baseline(portable, onTestbed, other, allowances);
  }

  /** The same without one format's metrics. */
  public Baseline without(String source) {
    UnaryOperator<Part> fewer =
        part ->
            new Part(
                part.metrics().stream()
                    .filter(metric -> !metric.definition().source().equals(source))
                    .toList(),
                part.wholeSources(),
                part.accepted());
    return new Baseline(fewer.apply(portable), fewer.apply(onTestbed), other, lasting);
  }

  /** The stored lines; a testbed's wins over a portable one. */
  public Map<MetricKey, BaselineMetric> byKey() {
    Map<MetricKey, BaselineMetric> metrics = new LinkedHashMap<>();
    portable.metrics().forEach(metric -> metrics.put(metric.key(), metric));
    onTestbed.metrics().forEach(metric -> metrics.put(metric.key(), metric));
    return metrics;
  }

  public boolean hasAllOf(Definition definition) {
    return partOf(definition).wholeSources().contains(definition.source());
  }

  public boolean isOfFirstProbe(Definition definition) {
    return definition.source().equals(FirstProbe.SOURCE)
        && !partOf(definition).wholeSources().contains(FirstProbe.SUPERSEDED);
  }

  private Part partOf(Definition definition) {
    return definition.portable() ? portable : onTestbed;
  }
}
