package dev.ranksum.explain.code;

import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Routine;
import dev.ranksum.model.code.SourceName;
import dev.ranksum.model.result.MetricResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;

/**
 * How one function's part of a metric has changed. A line that has moved from one function to
 * another takes its former value with it.
 *
 * @param before an upper bound, for a function that was too small to be kept
 * @param isNew whether the reference does not list it
 * @param lines its lines as they are now, those that gained the most first
 */
public record CodeChange(
    String function, double before, double now, boolean isNew, List<LineChange> lines) {
  /**
   * With {@code isNew} if the reference does not list the line, which may only have been edited.
   */
  public record LineChange(CodeLine line, double before, boolean isNew) {
    public double gain() {
      return line.value() - before;
    }
  }

  /** Its name for a reader. */
  public String title() {
    return SourceName.of(function, lines.isEmpty() ? "" : lines.get(0).line().file());
  }

  public double gain() {
    return now - before;
  }

  /**
   * The functions of both sides, those that gained the most first. Without a reference, all are
   * new. Empty if this run has no breakdown.
   */
  public static List<CodeChange> of(MetricResult metric) {
    Breakdown now = metric.breakdown();
    Breakdown before = metric.baselineBreakdown();
    Map<String, Routine> unmatched = new LinkedHashMap<>();
    before.routines().forEach(routine -> unmatched.put(routine.name(), routine));
    Map<String, Routine> former = new HashMap<>();
    now.routines()
        .forEach(
            routine ->
                Optional.ofNullable(unmatched.remove(routine.name()))
                    .ifPresent(old -> former.put(routine.name(), old)));
    List<CodeChange> changes = new ArrayList<>();
    MovedLines moved = new MovedLines();
    for (Routine routine : now.routines()) {
      Optional<Routine> old =
          Optional.ofNullable(former.get(routine.name())).or(() -> renamed(routine, unmatched));
      changes.add(
          new CodeChange(
              routine.name(),
              old.map(Routine::value).orElse(Math.min(before.floor(), routine.value())),
              routine.value(),
              old.isEmpty(),
              lines(routine, old, moved)));
    }
    if (!now.isEmpty()) {
      for (Routine gone : unmatched.values()) {
        moved.left(gone.name(), gone.lines());
        changes.add(
            new CodeChange(
                gone.name(), gone.value(), Math.min(now.floor(), gone.value()), false, List.of()));
      }
    }
    return moved.followedIn(changes).stream()
        .sorted(Comparator.comparingDouble(CodeChange::gain).reversed())
        .toList();
  }

  /** Takes the function that is gone, and of whose value most is on lines that this one has. */
  private static Optional<Routine> renamed(Routine routine, Map<String, Routine> gone) {
    Set<String> marks = routine.lines().stream().map(CodeLine::mark).collect(toSet());
    ToDoubleFunction<Routine> shared =
        old ->
            old.lines().stream()
                .filter(line -> marks.contains(line.mark()))
                .mapToDouble(CodeLine::value)
                .sum();
    Optional<Routine> found =
        gone.values().stream()
            .filter(old -> 2 * shared.applyAsDouble(old) > old.value())
            .max(Comparator.comparingDouble(shared));
    found.ifPresent(old -> gone.remove(old.name()));
    return found;
  }

  /** Of lines with the same text, each is matched with the one that is nearest in value. */
  private static List<LineChange> lines(Routine routine, Optional<Routine> old, MovedLines moved) {
    List<CodeLine> unmatched = new ArrayList<>(old.map(Routine::lines).orElse(List.of()));
    double floor = old.map(Routine::floor).orElse(0.0);
    List<LineChange> changes = new ArrayList<>();
    for (CodeLine line : routine.lines()) {
      Optional<CodeLine> same =
          unmatched.stream()
              .filter(other -> other.mark().equals(line.mark()))
              .min(Comparator.comparingDouble(other -> Math.abs(other.value() - line.value())));
      same.ifPresent(unmatched::remove);
      changes.add(
          new LineChange(
              line,
              same.map(CodeLine::value).orElse(Math.min(floor, line.value())),
              same.isEmpty()));
    }
    moved.left(routine.name(), unmatched);
    return changes;
  }
}
