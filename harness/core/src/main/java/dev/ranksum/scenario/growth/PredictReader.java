package dev.ranksum.scenario.growth;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.model.spec.CaseId;
import dev.ranksum.model.spec.Prediction;
import dev.ranksum.scenario.yaml.Layers;
import dev.ranksum.scenario.yaml.Mapping;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stats.growth.LawFinder;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Suggestion;
import dev.ranksum.text.Words;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Reads {@code predict}, and checks that the cases can give what it asks for. */
public final class PredictReader {
  private static final String KEY = "predict";
  private static final Pattern NUMBER =
      Pattern.compile("\\d{1,20}(_\\d{1,20}){0,8}(\\.\\d{0,20})?([eE][+-]?\\d{1,2})?");
  private static final double LARGEST = 1e30;

  private final Mapping targets;
  private final List<String> axes;

  private PredictReader(Mapping targets, List<String> axes) {
    this.targets = targets;
    this.axes = axes;
  }

  /** For each case of one scenario; empty if it predicts nothing. */
  public static Map<CaseId, Prediction> read(Layers layers, List<CaseId> cases) {
    Mapping targets = layers.having(KEY).mapping(KEY);
    // A project's defaults may name an axis that only its other scenarios vary.
    List<String> axes =
        targets.keys().stream()
            .filter(axis -> layers.owns(KEY) || valuesOf(axis, cases) >= LawFinder.FEWEST_SIZES)
            .sorted()
            .toList();
    return axes.isEmpty() ? Map.of() : new PredictReader(targets, axes).of(cases);
  }

  private static long valuesOf(String axis, List<CaseId> cases) {
    return cases.stream().map(id -> id.axes().get(axis)).distinct().count();
  }

  private Map<CaseId, Prediction> of(List<CaseId> cases) {
    Set<String> known = cases.get(0).axes().keySet();
    for (String axis : axes) {
      if (!known.contains(axis)) {
        throw targets.unknownKey(
            axis,
            Words.quoted(axis)
                + " is no axis of this scenario, so there is nothing to predict from. "
                + (known.isEmpty() ? "Add it to \"matrix\"." : Suggestion.among(axis, known)));
      }
    }
    Doubles target =
        Doubles.of(axes.stream().mapToDouble(axis -> number(axis, targets.required(axis, "1e8"))));
    Map<CaseId, Prediction> all = new HashMap<>();
    for (List<CaseId> family :
        cases.stream().collect(groupingBy(id -> id.over(Set.copyOf(axes)))).values()) {
      check(family.stream().map(this::sizeOf).sorted(Prediction.BY_SIZE).toList(), target);
      family.forEach(id -> all.put(id, new Prediction(axes, target, sizeOf(id), family.size())));
    }
    return all;
  }

  private void check(List<Doubles> sizes, Doubles target) {
    for (int index = 0; index < axes.size(); index++) {
      String axis = axes.get(index);
      List<Integer> row = LawFinder.row(sizes, index);
      if (row.size() < LawFinder.FEWEST_SIZES) {
        throw targets.unknownKey(
            axis,
            "a prediction needs "
                + LawFinder.FEWEST_SIZES
                + " cases that differ in "
                + Words.quoted(axis)
                + " alone, and there are only "
                + row.size()
                + ". Give the axis more values, exclude fewer, or take it out of \"predict\".");
      }
      double largest = sizes.get(row.get(row.size() - 1)).get(index);
      if (target.get(index) < largest) {
        throw targets.error(
            axis,
            "the cases already reach "
                + Numbers.exact(largest)
                + " on "
                + Words.quoted(axis)
                + ". Name the size of the real runs, which is larger.");
      }
    }
  }

  private Doubles sizeOf(CaseId id) {
    return Doubles.of(
        axes.stream().mapToDouble(axis -> number(axis, requireNonNull(id.axes().get(axis)))));
  }

  private double number(String axis, String text) {
    double number = NUMBER.matcher(text).matches() ? Double.parseDouble(text.replace("_", "")) : 0;
    if (number < 1 || number > LARGEST) {
      throw targets.error(
          axis,
          "to predict along "
              + Words.quoted(axis)
              + ", its values and its target must be numbers from 1 to 1e30, such as 400, 100_000 or 1e8. "
              + Words.quoted(text)
              + " is not.");
    }
    return number;
  }
}
