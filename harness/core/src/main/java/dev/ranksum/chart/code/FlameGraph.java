package dev.ranksum.chart.code;

import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Shades;
import dev.ranksum.explain.code.CodeChange;
import dev.ranksum.model.code.Breakdown.Frame;
import dev.ranksum.model.code.SourceName;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;

/**
 * The call tree, with callers above what they call. Widths are shares, so the graph fills any page
 * while its text keeps its size.
 *
 * @param byPath whether it shows a profiler's regions, each of which is a metric
 * @param omitted how many frames of the tree are not drawn
 */
public record FlameGraph(
    String measure, boolean byPath, boolean showsChange, List<Box> boxes, int omitted) {
  private static final int ROW = 20;
  private static final int MOST_BOXES = 300;

  /** A narrower box has no room for a word on any screen. */
  private static final double LABELLED_PERCENT = 2;

  /** The most that the widest page has room for. */
  private static final double CHARACTERS_IN_A_PERCENT = 2;

  /**
   * A frame.
   *
   * @param left like {@code width}, in percent of the graph
   * @param top in pixels
   * @param label empty if there is no room for one
   */
  public record Box(double left, double width, int top, String style, String label, String tip) {}

  /** A frame whose callees are being placed, and where the next of them starts. */
  private static final class Caller {
    private final String name;
    private final int depth;
    private double next;

    Caller(String name, int depth, double left) {
      this.name = name;
      this.depth = depth;
      next = left;
    }
  }

  public int height() {
    return ROW + boxes.stream().mapToInt(Box::top).max().orElse(0);
  }

  public boolean has(String style) {
    return boxes.stream().anyMatch(box -> box.style().startsWith(style));
  }

  /**
   * What a frame says.
   *
   * @param gain its own change; 0 if that is not worth showing
   * @param change that in words
   */
  record Caption(String name, String amount, double gain, String change) {}

  static FlameGraph of(MetricByFunction code) {
    Map<String, Double> gains = new HashMap<>();
    for (CodeChange change : code.changes()) {
      if (code.matters(change.gain())) {
        gains.put(change.function(), change.gain());
      }
    }
    List<Frame> frames = code.metric().breakdown().frames();
    List<Box> boxes =
        layOut(
            frames,
            code.largestChange(),
            (frame, caller) -> {
              double gain = gains.getOrDefault(frame.function(), 0.0);
              return new Caption(
                  SourceName.of(frame.function(), ""),
                  code.amount(frame.value()),
                  gain,
                  "its own, over all callers: " + code.signed(gain));
            });
    return new FlameGraph(
        code.metric().key().measure(),
        false,
        code.showsChange(),
        boxes,
        frames.size() - boxes.size());
  }

  /** Places the frames. Each gets its caption from itself and its caller's name. */
  static List<Box> layOut(
      List<Frame> frames, double largestChange, BiFunction<Frame, String, Caption> captions) {
    double whole =
        frames.stream().filter(root -> root.depth() == 0).mapToDouble(Frame::value).sum();
    double tooNarrow =
        frames.stream()
            .map(Frame::value)
            .sorted(Comparator.reverseOrder())
            .skip(MOST_BOXES)
            .findFirst()
            .orElse(0.0);
    List<Box> boxes = new ArrayList<>();
    Deque<Caller> callers = new ArrayDeque<>(List.of(new Caller("", Integer.MIN_VALUE, 0)));
    for (Frame frame : frames) {
      while (callers.size() > 1 && callers.element().depth >= frame.depth()) {
        callers.pop();
      }
      double left = callers.element().next;
      callers.element().next += frame.value();
      if (frame.value() > tooNarrow && whole > 0) {
        Caption caption = captions.apply(frame, callers.element().name);
        boxes.add(box(caption, frame, left / whole, whole, largestChange));
      }
      callers.push(new Caller(frame.function(), frame.depth(), left));
    }
    return boxes;
  }

  private static Box box(
      Caption caption, Frame frame, double left, double whole, double largestChange) {
    double share = frame.value() / whole;
    double width = percent(share);
    double gain = caption.gain();
    String name = Captions.brief(caption.name());
    // A box clips its label, and half a number would be a wrong one: amounts are in the tip.
    String arrow = gain == 0 ? "" : gain > 0 ? "▲ " : "▼ ";
    return new Box(
        percent(left),
        width,
        ROW * frame.depth(),
        gain == 0
            ? "level"
            : Shades.style(gain > 0 ? "gained" : "lost", new Shades(largestChange, "").of(gain)),
        width < LABELLED_PERCENT
            ? ""
            : Words.shortened(arrow + name, 4 + (int) (CHARACTERS_IN_A_PERCENT * width)),
        name
            + ": "
            + caption.amount()
            + " ("
            + Numbers.percent(share)
            + " %)"
            + (gain == 0 ? "" : "; " + caption.change()));
  }

  private static double percent(double share) {
    return Math.round(10_000 * share) / 100.0;
  }
}
