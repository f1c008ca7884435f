package dev.ranksum.chart.draw;

import java.util.stream.DoubleStream;

/** Five shades for amounts up to the largest in a figure. */
public record Shades(double largest, String unit) {
  static final int STEPS = 5;

  /** From 0 for nothing to {@link #STEPS}, and below 0 for a fall. */
  public int of(double amount) {
    return amount == 0
        ? 0
        : (int)
            Math.copySign(
                Math.min(STEPS, Math.max(1, Math.ceil(STEPS * Math.abs(amount) / largest))),
                amount);
  }

  public static String style(String hue, int shade) {
    return shade == 0 ? "empty" : hue + " shade" + Math.abs(shade);
  }

  /** The legend, for the amounts that the figure shows. */
  public void addKeys(Canvas canvas, String hue, String sign, DoubleStream amounts) {
    amounts
        .mapToInt(this::of)
        .filter(shade -> shade > 0)
        .distinct()
        .sorted()
        .forEach(
            shade ->
                canvas.key(
                    style(hue, shade),
                    Outlines.SQUARE,
                    "up to " + sign + Captions.quantity(largest * shade / STEPS, unit)));
  }
}
