package dev.ranksum.explain;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.Comparator;
import java.util.List;

/** Names the parts of a cost that have moved with it: kinds of handles, or labels of kernels. */
final class PartStory {
  private static final int MOST_NAMED = 3;

  private PartStory() {}

  /** A piece of a sentence, such as {@code , with the label "halo"}, or nothing. */
  static String of(MetricResult whole, List<MetricResult> all) {
    double direction = Math.signum(gain(whole));
    String label = labelOf(whole);
    List<MetricResult> parts =
        all.stream()
            .filter(part -> isPartOf(whole, part) && direction * gain(part) > 0)
            .sorted(Comparator.comparingDouble(part -> -direction * gain(part)))
            .toList();
    List<String> names =
        parts.stream()
            .map(
                part ->
                    Words.quoted(requireNonNull(part.key().labels().values().get(label)))
                        + (parts.size() == 1 ? "" : amountOf(part)))
            .toList();
    return names.isEmpty()
        ? ""
        : ", of the " + label + (names.size() > 1 ? "s " : " ") + Words.some(names, MOST_NAMED);
  }

  /** Whether another finding names it already. */
  static boolean isToldByItsWhole(MetricResult part, List<MetricResult> all) {
    return part.role() == Role.HANDLES
        && all.stream()
            .anyMatch(
                whole ->
                    isPartOf(whole, part) && whole.gated() && whole.verdict() == part.verdict());
  }

  private static String labelOf(MetricResult metric) {
    return metric.role() == Role.HANDLES ? Labels.KIND : Labels.LABEL;
  }

  private static boolean isPartOf(MetricResult whole, MetricResult part) {
    MetricKey key = part.key();
    return whole.kind() != Kind.RESULT
        && key.labels().values().containsKey(labelOf(whole))
        && new MetricKey(
                key.region(), key.labels().without(labelOf(whole)), key.measure(), key.reduce())
            .equals(whole.key());
  }

  private static double gain(MetricResult metric) {
    return requireNonNullElse(metric.current(), 0.0) - requireNonNullElse(metric.baseline(), 0.0);
  }

  private static String amountOf(MetricResult part) {
    return (gain(part) > 0 ? " (+" : " (-")
        + Numbers.quantity(Math.abs(gain(part)), part.definition().unit())
        + ")";
  }
}
