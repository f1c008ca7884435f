package dev.ranksum.explain.code;

import dev.ranksum.explain.code.CodeChange.LineChange;
import dev.ranksum.model.code.CodeLine;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Finds the lines that have left a function among the new lines, so that splitting a function
 * blames nothing. A line is known by its text, or else by its value if only one new line has that.
 */
final class MovedLines {
  /** Other names for its variables change the value of a line by less than this share. */
  private static final double SAME_VALUE = 0.02;

  private record Departure(String function, CodeLine line) {}

  private final List<Departure> departures = new ArrayList<>();

  /** By the mark of a new line, the part of its value that it had at its former place. */
  private final Map<String, Double> brought = new HashMap<>();

  private final Map<String, Double> lostByFunction = new HashMap<>();

  /** These lines of the reference are not among those of the function. */
  void left(String function, List<CodeLine> lines) {
    lines.forEach(line -> departures.add(new Departure(function, line)));
  }

  /** The same changes, with each former value where its line is. */
  List<CodeChange> followedIn(List<CodeChange> changes) {
    // The compiler may share an inlined line between its function and the caller.
    Map<String, Double> arrivals = new HashMap<>();
    changes.stream()
        .flatMap(change -> change.lines().stream())
        .filter(LineChange::isNew)
        .forEach(one -> arrivals.merge(one.line().mark(), one.line().value(), Double::sum));
    departures.sort(Comparator.comparing(one -> !arrivals.containsKey(one.line().mark())));
    for (Departure departure : departures) {
      arrivalOf(departure.line(), arrivals)
          .ifPresent(
              mark -> {
                double now = arrivals.remove(mark);
                double value = Math.min(now, departure.line().value());
                brought.put(mark, now > 0 ? value / now : 0);
                lostByFunction.merge(departure.function(), value, Double::sum);
              });
    }
    return changes.stream().map(this::followed).toList();
  }

  private static Optional<String> arrivalOf(CodeLine old, Map<String, Double> arrivals) {
    if (arrivals.containsKey(old.mark())) {
      return Optional.of(old.mark());
    }
    List<String> alike =
        arrivals.entrySet().stream()
            .filter(one -> Math.abs(one.getValue() - old.value()) <= SAME_VALUE * old.value())
            .map(Map.Entry::getKey)
            .toList();
    return alike.size() == 1 ? Optional.of(alike.get(0)) : Optional.empty();
  }

  private CodeChange followed(CodeChange change) {
    double before = change.before() - lostByFunction.getOrDefault(change.function(), 0.0);
    List<LineChange> lines = new ArrayList<>();
    for (LineChange one : change.lines()) {
      double value =
          one.isNew() ? one.line().value() * brought.getOrDefault(one.line().mark(), 0.0) : 0;
      before += value;
      lines.add(value > 0 ? new LineChange(one.line(), value, true) : one);
    }
    lines.sort(Comparator.comparingDouble(LineChange::gain).reversed());
    return new CodeChange(
        change.function(),
        change.isNew() ? Math.min(before, change.now()) : before,
        change.now(),
        change.isNew(),
        lines);
  }
}
