package dev.ranksum.bisect.measure;

import dev.ranksum.model.InputException;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.MetricNames;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.Case;
import dev.ranksum.text.Glob;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The metrics that a bisection may be about.
 *
 * @param named what {@code --metric} says; empty for all that the scenario gates
 */
public record MetricChoice(Optional<Glob> named) {

  public boolean admits(MetricResult metric) {
    return metric.baseline() != null
        && named.map(glob -> names(glob, metric.key())).orElse(metric.gatedByScenario());
  }

  /** The first red metric, or else the first undecided one that looks worse. */
  public static Optional<MetricResult> worstOf(List<MetricResult> metrics) {
    return Stream.concat(
            metrics.stream().filter(metric -> metric.verdict().isRed()),
            metrics.stream()
                .filter(
                    metric ->
                        metric.verdict() == Verdict.INCONCLUSIVE
                            && (metric.kind() != Kind.TIMED || metric.isWorseBy(1))))
        .findFirst();
  }

  void requireAmong(List<MetricResult> metrics, Case wanted) {
    if (named.isPresent() && metrics.stream().noneMatch(this::admits)) {
      String text = named.get().text();
      throw new InputException(
          "--metric "
              + Words.quoted(text)
              + " matches nothing that "
              + wanted.id()
              + " gives at the good commit. "
              + Suggestion.among(
                  text,
                  metrics.stream()
                      .filter(metric -> metric.baseline() != null)
                      .map(metric -> metric.key().region() + "/" + metric.key().measure())
                      .distinct()
                      .toList()));
    }
  }

  private static boolean names(Glob glob, MetricKey key) {
    return MetricNames.of(key).stream().anyMatch(glob::matches) || glob.matches(key.measure());
  }
}
