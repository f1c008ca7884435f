package dev.ranksum.chart.draw;

import static java.util.stream.Collectors.joining;

import dev.ranksum.text.Numbers;
import java.util.stream.DoubleStream;

/** Outlines, as SVG paths. Points differ in shape as well as in colour. */
public enum Outlines {
  CIRCLE("m-3.5 0a3.5 3.5 0 1 0 7 0a3.5 3.5 0 1 0-7 0"),
  TRIANGLE("m0-5.5l5 9h-10z"),
  DIAMOND("m0-5l5 5l-5 5l-5-5z"),
  CROSS("m-4-4l8 8m0-8l-8 8"),
  SQUARE("m-6-6h12v12h-12z"),
  STRIPE("m-6-2.5h12v5h-12z"),
  DASH("m-8 0h16"),
  POLE("m0-8v16");

  private final String outline;

  Outlines(String outline) {
    this.outline = outline;
  }

  String at(double x, double y) {
    return "M" + number(x) + " " + number(y) + outline;
  }

  public static String box(double x, double y, double width, double height) {
    return "M"
        + number(x)
        + " "
        + number(y)
        + "h"
        + number(width)
        + "v"
        + number(height)
        + "h"
        + number(-width)
        + "z";
  }

  public static String ring(double x, double y, double radius) {
    String arc = "a" + number(radius) + " " + number(radius) + " 0 1 0 ";
    return "M"
        + number(x - radius)
        + " "
        + number(y)
        + arc
        + number(2 * radius)
        + " 0"
        + arc
        + number(-2 * radius)
        + " 0";
  }

  /** A line through points, given as x, y, x, y. */
  public static String through(double... coordinates) {
    return DoubleStream.of(coordinates).mapToObj(Outlines::number).collect(joining(" ", "M", ""));
  }

  private static String number(double value) {
    return Numbers.exact(Math.round(10 * value) / 10.0);
  }
}
