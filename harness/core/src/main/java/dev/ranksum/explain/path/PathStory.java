package dev.ranksum.explain.path;

import static java.util.stream.Collectors.joining;

import dev.ranksum.model.Location;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.model.path.PathShare;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.text.Numbers;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Tells why a critical path has moved. */
public final class PathStory {
  /** Work is the same, and a gain is explained, within this share. */
  private static final double SAME = 0.02;

  /** A further cause is named if it has this share of the first one's weight. */
  private static final double NOTABLE = 0.3;

  private final MetricResult path;
  private final PathChange change;
  private final List<MetricResult> work;

  private PathStory(MetricResult path, PathChange change, List<MetricResult> all) {
    this.path = path;
    this.change = change;
    work =
        all.stream()
            .filter(one -> one.counting().byFunction())
            .filter(one -> one.key().region().equals(path.key().region()))
            .toList();
  }

  /** Empty unless the metric is a critical path that has moved, with both its summaries. */
  public static Optional<PathStory> of(MetricResult metric, List<MetricResult> all) {
    CriticalPath before = metric.baselineBreakdown().path();
    CriticalPath now = metric.breakdown().path();
    boolean hasMoved =
        metric.verdict() == Verdict.REGRESSED || metric.verdict() == Verdict.IMPROVED;
    return before == null || now == null || !hasMoved || metric.change() == null
        ? Optional.empty()
        : Optional.of(new PathStory(metric, new PathChange(before, now), all));
  }

  /** Whether it has moved only because the work has, and that has its own finding. */
  public boolean isToldByTheWork() {
    return followsTheWork()
        && work.stream().anyMatch(one -> one.gated() && one.verdict() == path.verdict());
  }

  private boolean followsTheWork() {
    double sign = Math.signum(change.gain());
    double gain = sign * change.gain();
    double slack = SAME * change.before().length();
    double ofTheBusiest = sign * change.gainOfTheBusiest();
    double ofAll = sign * change.gainInWork();
    boolean hasThreads = change.before().threads() > 1 || change.now().threads() > 1;
    if (ofAll > 0 && Math.abs(gain - ofAll) <= Math.min(slack, gain / 2)) {
      return true;
    }
    double stretch = change.before().length() / Math.max(1, PathChange.busiest(change.before()));
    return gain <= ofTheBusiest * stretch + Math.min(slack, gain / 2)
        && (!hasThreads || ofTheBusiest <= ofAll + slack);
  }

  private Optional<MetricResult> instructions() {
    return work.stream()
        .filter(one -> one.role() == Role.INSTRUCTIONS && one.key().reduce() == Reduce.SUM)
        .findFirst();
  }

  private double changeInWork() {
    return change.gainInWork() / Math.max(1, change.before().work());
  }

  /** What follows the size of the change. */
  public String words() {
    List<PathCause> causes = causes();
    return (Math.abs(changeInWork()) < SAME
            ? ", with the same work"
            : ", with "
                + Numbers.percent(Math.abs(changeInWork()))
                + (changeInWork() > 0 ? " % more work" : " % less work"))
        + (causes.isEmpty()
            ? ""
            : causes.stream().map(PathCause::words).collect(joining("; and ", ": ", "")));
  }

  public Optional<Location> blame() {
    return causes().stream()
        .flatMap(cause -> Stream.ofNullable(cause.line()))
        .findFirst()
        .flatMap(PathShare.Line::inProject);
  }

  private List<PathCause> causes() {
    if (path.verdict() != Verdict.REGRESSED) {
      return List.of();
    }
    Optional<PathCause> divisions = divisions();
    if (divisions.isPresent() && followsTheWork()) {
      return List.of(divisions.get());
    }
    List<PathCause> all =
        PathCause.of(change, instructions().map(MetricResult::breakdown).orElse(Breakdown.NONE));
    return all.stream()
        .filter(one -> one.weight() >= NOTABLE * all.get(0).weight())
        .filter(one -> one.weight() >= SAME * change.gain())
        .limit(2)
        .toList();
  }

  /** The work weighs more than its instructions explain. */
  private Optional<PathCause> divisions() {
    return instructions()
        .filter(one -> changeInWork() > 2 * Optional.ofNullable(one.change()).orElse(0.0))
        .filter(one -> changeInWork() > SAME / 2)
        .map(
            one -> {
              PathShare.Line line = heaviestNewLine(one).map(CodeLine::onAPath).orElse(null);
              return new PathCause(
                  change.gain(),
                  "more of the instructions are divisions or square roots"
                      + (line == null ? "" : "; the heaviest changed line is " + line.place()),
                  line);
            });
  }

  private static Optional<CodeLine> heaviestNewLine(MetricResult instructions) {
    Set<String> known =
        linesOf(instructions.baselineBreakdown()).map(CodeLine::mark).collect(Collectors.toSet());
    return linesOf(instructions.breakdown())
        .filter(line -> !known.contains(line.mark()) && !line.context().isEmpty())
        .max(Comparator.comparingDouble(CodeLine::value));
  }

  private static Stream<CodeLine> linesOf(Breakdown breakdown) {
    return breakdown.routines().stream().flatMap(routine -> routine.lines().stream());
  }
}
