package dev.ranksum.explain;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.ranksum.explain.code.CodeChange;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.Routine;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Numbers;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Tells a change in counted work as one sentence: how much, in which function and line, and on
 * which ranks.
 */
record WorkStory(List<MetricResult> results) {
  /** The others are not named once the functions before them explain this share. */
  private static final double ENOUGH = 0.8;

  private static final int MOST_NAMED = 3;

  /** Misses are the cause where the instructions explain less than this share of the cycles. */
  private static final double MOSTLY = 0.5;

  String of(MetricResult first) {
    Optional<MetricResult> instructions = moved(first, Role.INSTRUCTIONS);
    Optional<MetricResult> cycles = moved(first, Role.CYCLES);
    boolean byMisses =
        cycles.isPresent()
            && Math.abs(changeOf(sibling(first, Role.INSTRUCTIONS, cycles.get().key().reduce())))
                < MOSTLY * Math.abs(changeOf(cycles));
    MetricResult lead = (byMisses ? cycles : instructions.or(() -> cycles)).orElse(first);
    String head = lead.key() + " " + Movement.change(lead);
    if (lead.verdict() == Verdict.INCONCLUSIVE) {
      return head + Notes.after(lead);
    }
    if (lead.key().reduce() == Reduce.MAX) {
      return head
          + " on the busiest rank, and "
          + Numbers.change(changeOf(sibling(lead, lead.role(), Reduce.SUM)))
          + " in all: the ranks are "
          + (lead.verdict() == Verdict.IMPROVED ? "better" : "worse")
          + " balanced"
          + RankChange.describe(lead)
          + Notes.after(lead);
    }
    return head
        + (byMisses ? misses(lead) : "")
        + where(lead)
        + RankChange.describe(lead)
        + Notes.after(lead);
  }

  /** The sum if that has the verdict, else the busiest rank's value. */
  private Optional<MetricResult> moved(MetricResult like, Role role) {
    return Stream.of(Reduce.SUM, Reduce.MAX)
        .flatMap(reduce -> sibling(like, role, reduce).stream())
        .filter(metric -> metric.gated() && metric.verdict() == like.verdict())
        .findFirst();
  }

  private Optional<MetricResult> sibling(MetricResult of, Role role, Reduce reduce) {
    return results.stream()
        .filter(
            metric ->
                metric.role() == role
                    && metric.key().reduce() == reduce
                    && metric.key().region().equals(of.key().region())
                    && metric.key().labels().equals(of.key().labels()))
        .findFirst();
  }

  private static double changeOf(Optional<MetricResult> metric) {
    return metric.map(MetricResult::change).orElse(0.0);
  }

  private String misses(MetricResult cycles) {
    String more = cycles.verdict() == Verdict.IMPROVED ? "fewer" : "more";
    Optional<MetricResult> instructions = sibling(cycles, Role.INSTRUCTIONS, Reduce.SUM);
    boolean both = instructions.filter(metric -> metric.verdict() == cycles.verdict()).isPresent();
    return ", from "
        + more
        + " cache misses ("
        + Numbers.change(changeOf(sibling(cycles, Role.CACHE_MISSES, Reduce.SUM)))
        + (both ? ") and " : ") and not ")
        + more
        + " instructions ("
        + Numbers.change(changeOf(instructions))
        + ")";
  }

  private static String where(MetricResult metric) {
    if (metric.baselineBreakdown().isEmpty()) {
      return "";
    }
    if (isUntraced(metric.baselineBreakdown()) != isUntraced(metric.breakdown())) {
      return heaviest(metric.breakdown());
    }
    double sign = metric.verdict() == Verdict.IMPROVED ? -1 : 1;
    List<CodeChange> changes =
        CodeChange.of(metric).stream()
            .filter(change -> sign * change.gain() > 0)
            .sorted(Comparator.comparingDouble(change -> -sign * change.gain()))
            .toList();
    double whole =
        Math.max(
            changes.stream().mapToDouble(change -> sign * change.gain()).sum(),
            Math.abs(requireNonNull(metric.current()) - requireNonNull(metric.baseline())));
    List<String> parts = new ArrayList<>();
    double told = 0;
    for (CodeChange change : changes) {
      if (parts.size() < MOST_NAMED && told < ENOUGH) {
        double share = sign * change.gain() / whole;
        parts.add(
            Numbers.percent(share)
                + (parts.isEmpty() ? " % of it in " : " % in ")
                + change.title()
                + line(change, sign));
        told += share;
      }
    }
    boolean noLines =
        metric.breakdown().routines().stream()
            .limit(1)
            .allMatch(routine -> routine.lines().isEmpty() && !routine.name().contains("Python"));
    return parts.isEmpty()
        ? ""
        : "; " + String.join(", ", parts) + (noLines ? " (build with -g to see the line)" : "");
  }

  private static boolean isUntraced(Breakdown breakdown) {
    return breakdown.routines().stream()
        .limit(1)
        .anyMatch(one -> one.name().equals(Routine.PYTHON));
  }

  /** Only one side knows the lines of Python, so none can be compared. */
  private static String heaviest(Breakdown breakdown) {
    return breakdown.routines().stream()
        .limit(1)
        .flatMap(
            routine ->
                routine.lines().stream()
                    .limit(1)
                    .map(
                        line ->
                            "; its heaviest function is "
                                + routine.name()
                                + " ("
                                + line.place()
                                + ")"))
        .collect(joining());
  }

  private static String line(CodeChange change, double sign) {
    return change.lines().stream()
        .max(Comparator.comparingDouble(line -> sign * line.gain()))
        .filter(line -> sign * line.gain() > 0)
        .map(line -> " (" + line.line().place() + ")")
        .orElse("");
  }
}
