package dev.ranksum.chart.draw;

import java.util.List;

/**
 * A drawing.
 *
 * @param caption how to read it
 */
public record Figure(
    String title,
    String caption,
    int width,
    int height,
    List<Mark> marks,
    List<Label> labels,
    List<Key> legend) {
  public boolean isWide() {
    return width > Canvas.WIDTH;
  }

  /**
   * A shape.
   *
   * @param style classes of the style sheet
   * @param path in SVG's notation
   * @param tip what a pointer on it shows; may be empty
   */
  public record Mark(String style, String path, String tip) {}

  /** Text, whose style also says which of its ends lies at the position. */
  public record Label(long x, long y, String style, String text, String tip) {}

  /** A sample of a shape in a box of 16, and what it stands for. */
  public record Key(String style, String path, String text) {}
}
