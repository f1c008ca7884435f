package dev.ranksum.chart.draw;

import dev.ranksum.model.result.MetricResult;
import java.util.Map;
import java.util.stream.DoubleStream;

/** The frame of a figure with two axes. */
public final class Plot {
  public static final double LEFT = 66;
  public static final double RIGHT = Canvas.WIDTH - 14;
  public static final double TOP = 26;
  public static final double BOTTOM = 186;

  public final Canvas canvas = new Canvas();
  private final Axis across;
  private final Axis up;

  public Plot(
      Axis across,
      Map<Double, String> ticks,
      String acrossTitle,
      DoubleStream values,
      MetricResult metric) {
    this(
        across,
        ticks,
        acrossTitle,
        Axis.fitting(values.summaryStatistics(), BOTTOM, TOP),
        metric.definition().unit(),
        Captions.axis(metric));
  }

  public Plot(
      Axis across,
      Map<Double, String> ticks,
      String acrossTitle,
      Axis up,
      String unit,
      String upTitle) {
    this.across = across;
    this.up = up;
    Ticks values = Ticks.of(up, unit, upTitle);
    values
        .labels()
        .forEach(
            (value, label) -> {
              canvas.line("grid", LEFT, y(value), RIGHT, y(value));
              canvas.text("end quiet", LEFT - 6, y(value) + 4, label);
            });
    canvas.text("quiet", 2, 12, values.title() + (up.logarithmic() ? ", log scale" : ""));
    canvas.line("axis", LEFT, TOP, LEFT, BOTTOM, RIGHT, BOTTOM);
    canvas.ticks(across, ticks, BOTTOM);
    canvas.text("middle quiet", (LEFT + RIGHT) / 2, BOTTOM + 34, acrossTitle);
  }

  public double x(double value) {
    return across.at(value);
  }

  public double y(double value) {
    return up.at(value);
  }

  public Figure figure(String title, String caption) {
    return canvas.figure(title, caption, BOTTOM + 40);
  }
}
