package dev.ranksum.input.table;

import dev.ranksum.model.metric.Unit;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A cell that carries its own unit, such as {@code 12.50 ms}. */
public record Quantity(String number, String unit) {
  private static final Pattern SHAPE =
      Pattern.compile(
          "([-+\u2212]?[\\d.,]*\\d\\.?(?:[eEdD][-+]?\\d+)?)[\\s\u00a0\u202f]*([\\p{L}%][\\p{L}/]{0,20})");

  /** A cell's number, and the unit that follows it, which may be empty. */
  public static Quantity orPlain(String cell) {
    return of(cell).orElse(new Quantity(cell, ""));
  }

  /** Empty for a plain number, and where the letters are no unit that Ranksum knows. */
  public static Optional<Quantity> of(String cell) {
    String text = cell.strip();
    // Most cells are plain numbers, which need no search.
    if (text.isEmpty() || text.length() > 60 || Character.isDigit(text.charAt(text.length() - 1))) {
      return Optional.empty();
    }
    Matcher parts = SHAPE.matcher(text);
    if (!parts.matches()) {
      return Optional.empty();
    }
    String unit = parts.group(2);
    boolean known = unit.equals("%") || Unit.find(unit).isPresent() || Unit.named(unit).isRate();
    return known ? Optional.of(new Quantity(parts.group(1), unit)) : Optional.empty();
  }
}
