package dev.ranksum.profile.code;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Routine;
import dev.ranksum.text.Digest;
import dev.ranksum.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reduces costs by place to the leading functions and lines. */
public final class Breakdowns {
  private static final int MOST_ROUTINES = 100;
  private static final int MOST_LINES = 40;

  /** A function or a line with less than this share of the whole explains nothing. */
  private static final double LEAST_SHARE = 1e-4;

  /** A line is shown with its source from this share on. */
  private static final double SHOWN_SHARE = 1e-3;

  private static final int CONTEXT = 2;
  private static final int LONGEST_LINE = 200;
  private static final int LONGEST_NAME = 300;

  private record Line(String file, int number) {}

  private final Located located;
  private final double total;

  private Breakdowns(Located located) {
    this.located = located;
    total = located.costs().values().stream().mapToDouble(Double::doubleValue).sum();
  }

  public static Breakdown of(Located located) {
    return located.path() != null
        ? Breakdown.NONE.along(PathPlaces.of(located.path(), located))
        : new Breakdowns(located).build();
  }

  static String name(String function) {
    return Words.shortened(function, LONGEST_NAME);
  }

  private Breakdown build() {
    Map<String, Map<Line, Double>> byFunction = new TreeMap<>();
    located
        .costs()
        .forEach(
            (place, value) ->
                byFunction
                    .computeIfAbsent(name(place.function()), unused -> new HashMap<>())
                    .merge(new Line(place.file(), place.line()), value, Double::sum));
    List<Map.Entry<String, Double>> largestFirst =
        byFunction.entrySet().stream()
            .map(
                function ->
                    Map.entry(
                        function.getKey(),
                        function.getValue().values().stream()
                            .mapToDouble(Double::doubleValue)
                            .sum()))
            .sorted(Map.Entry.<String, Double>comparingByValue().reversed())
            .toList();
    // A single new call among a million matters, where a single instruction does not.
    double least = located.calls().isEmpty() ? Double.MIN_VALUE : LEAST_SHARE * total;
    List<Routine> routines =
        largestFirst.stream()
            .limit(MOST_ROUTINES)
            .filter(function -> function.getValue() >= least)
            .map(
                function ->
                    new Routine(
                        function.getKey(),
                        function.getValue(),
                        lines(requireNonNull(byFunction.get(function.getKey())), least)))
            .toList();
    return Breakdown.of(
            routines,
            largestFirst.size() > routines.size()
                ? largestFirst.get(routines.size()).getValue()
                : 0,
            CallTree.of(located))
        .with(
            StackCosts.origins(located, routines.stream().map(Routine::name).collect(toSet())),
            located.course())
        .inFiles(located.files());
  }

  private List<CodeLine> lines(Map<Line, Double> values, double least) {
    return values.entrySet().stream()
        .filter(
            line ->
                !line.getKey().file().isEmpty()
                    && line.getKey().number() > 0
                    && line.getValue() >= least)
        .sorted(
            Map.Entry.<Line, Double>comparingByValue()
                .reversed()
                .thenComparing(line -> line.getKey().number())
                .thenComparing(line -> line.getKey().file()))
        .limit(MOST_LINES)
        .map(line -> line(line.getKey(), line.getValue()))
        .toList();
  }

  private CodeLine line(Line line, double value) {
    Located.SourceFile source = located.sources().get(line.file());
    return line(source, line.file(), line.number(), value, value >= SHOWN_SHARE * total);
  }

  /** With its neighbours, if it is {@code shown} and its source is the project's. */
  static CodeLine line(
      Located.@Nullable SourceFile source, String file, int number, double value, boolean shown) {
    if (source == null || !source.has(number)) {
      String name = file.substring(file.lastIndexOf('/') + 1);
      return new CodeLine(mark(name + ":" + number), value, name, number, 0, List.of());
    }
    List<String> text = source.lines();
    int first = Math.max(1, number - CONTEXT);
    List<String> context =
        !shown
            ? List.of()
            : text.subList(first - 1, Math.min(text.size(), number + CONTEXT)).stream()
                .map(one -> Words.shortened(one.stripTrailing(), LONGEST_LINE))
                .toList();
    return new CodeLine(
        mark(source.textOf(number)), value, source.name(), number, shown ? first : 0, context);
  }

  private static String mark(String text) {
    return Digest.of(text).substring(0, 6);
  }
}
