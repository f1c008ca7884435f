package dev.ranksum.chart.code;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.chart.draw.Captions;
import dev.ranksum.explain.code.CodeChange;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.text.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One metric, split among the functions and lines that it comes from. */
public final class MetricByFunction {
  /** A change in work below this share of the largest function's change is taken for jitter. */
  private static final double JITTER = 0.01;

  /**
   * Cycles tell more where the instructions moved by less than this share of the cycles' change.
   */
  private static final double MOSTLY = 0.5;

  private final MetricResult metric;
  private final List<CodeChange> changes;
  private final double largestChange;

  MetricByFunction(MetricResult metric) {
    this.metric = metric;
    changes = CodeChange.of(metric);
    largestChange = changes.stream().mapToDouble(one -> Math.abs(one.gain())).max().orElse(0);
  }

  /** That of the case's counted work: its instructions, unless the cycles tell more. */
  public static Optional<MetricByFunction> ofWork(CaseResult result) {
    List<MetricResult> work =
        result.metrics().stream().filter(metric -> metric.counting().byFunction()).toList();
    return work.stream()
        .filter(metric -> !metric.breakdown().isEmpty())
        .max(
            Comparator.comparing(MetricResult::red)
                .thenComparing(MetricResult::moved)
                .thenComparing(metric -> work.stream().anyMatch(max -> isRedMaximum(max, metric)))
                .thenComparingDouble(MetricByFunction::weight)
                .thenComparing(metric -> metric.role() == Role.INSTRUCTIONS))
        .map(MetricByFunction::new);
  }

  private static boolean isRedMaximum(MetricResult max, MetricResult sum) {
    return !sum.moved() && max.red() && max.key().equals(sum.key().reducedBy(Reduce.MAX));
  }

  private static double weight(MetricResult metric) {
    double change = metric.moved() ? Math.abs(requireNonNullElse(metric.change(), 0.0)) : 0;
    return metric.role() == Role.INSTRUCTIONS ? change : MOSTLY * change;
  }

  /** Those of the other metrics that moved and know their call sites, most important first. */
  public static List<MetricByFunction> ofCalls(CaseResult result) {
    return result.metrics().stream()
        .filter(metric -> !metric.counting().byFunction() && metric.moved())
        .filter(metric -> !metric.breakdown().isEmpty() && metric.role() != Role.DEFECT)
        .map(MetricByFunction::new)
        .toList();
  }

  public MetricResult metric() {
    return metric;
  }

  /** Such as {@code MPI_Allreduce calls}. */
  public String subject() {
    return Captions.subject(metric.key()) + " " + metric.key().measure();
  }

  /** Whether the metric moved, and its reference tells what each function had. */
  public boolean showsChange() {
    return metric.moved()
        && largestChange > 0
        && (!metric.baselineBreakdown().isEmpty()
            || requireNonNullElse(metric.baseline(), 0.0) == 0);
  }

  /** Null without a call tree. */
  public @Nullable FlameGraph flame() {
    return metric.breakdown().frames().isEmpty() ? null : FlameGraph.of(this);
  }

  public FunctionTable functions() {
    return FunctionTable.of(this);
  }

  public SourceLines lines() {
    return SourceLines.of(this);
  }

  List<CodeChange> changes() {
    return changes;
  }

  double largestChange() {
    return largestChange;
  }

  /** Whether a function's or a line's gain is worth showing as a change. */
  boolean matters(double gain) {
    return showsChange()
        && Math.abs(gain) > (metric.counting().jitters() ? JITTER * largestChange : 0);
  }

  /** 1 if the metric rose, and -1 if it fell. */
  int direction() {
    return total() < requireNonNullElse(metric.baseline(), 0.0) ? -1 : 1;
  }

  double total() {
    return requireNonNullElse(metric.current(), 0.0);
  }

  /** A count that jitters is rounded, but a single call matters. */
  String amount(double value) {
    String unit = metric.definition().unit();
    return metric.counting().jitters()
        ? Captions.quantity(value, unit)
        : Numbers.quantity(value, unit);
  }

  String signed(double gain) {
    return (gain > 0 ? "+" : "") + amount(gain);
  }
}
