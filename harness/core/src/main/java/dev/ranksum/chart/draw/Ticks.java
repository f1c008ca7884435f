package dev.ranksum.chart.draw;

import dev.ranksum.text.Words;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * The labels of an axis of values, short enough for a figure's margin.
 *
 * @param title the axis's, with what the labels leave out
 */
public record Ticks(Map<Double, String> labels, String title) {
  private static final int MOST_DIGITS = 4;
  private static final int LONGEST = 9;

  public static Ticks of(Axis axis, String unit, String title) {
    Ticks ticks = new Ticks(new TreeMap<>(axis.ticks(unit)), title);
    return (ticks.labels.keySet().stream().anyMatch(Ticks::hasManyDigits)
            ? ticks.fromTheFirst(unit)
            : ticks)
        .fitting(unit);
  }

  private static boolean hasManyDigits(double value) {
    return BigDecimal.valueOf(value).round(new MathContext(15)).stripTrailingZeros().precision()
        > MOST_DIGITS;
  }

  /** Values that differ only in their last digits are told by their distance from the first. */
  private Ticks fromTheFirst(String unit) {
    double first = labels.keySet().iterator().next();
    Map<Double, String> distances = new TreeMap<>();
    for (double value : labels.keySet()) {
      distances.put(value, value == first ? "0" : Captions.signed(value - first, unit));
    }
    return new Ticks(distances, title + ", from " + Captions.quantity(first, unit, 15));
  }

  /** A long unit moves to the title, and leaves its prefixes behind. */
  private Ticks fitting(String unit) {
    if (unit.isEmpty()
        || labels.values().stream()
            .noneMatch(label -> label.length() > LONGEST && label.endsWith(unit))) {
      return this;
    }
    Map<Double, String> bare = new TreeMap<>();
    labels.forEach(
        (value, label) ->
            bare.put(value, label.replaceFirst(Pattern.quote(unit) + "$", "").strip()));
    return new Ticks(bare, title + " (" + Words.shortened(unit, 20) + ")");
  }
}
