package dev.ranksum.chart;

import dev.ranksum.chart.draw.Captions;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.draw.Outlines;
import dev.ranksum.chart.draw.Rows;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Draws a waterfall: bars that each start where the one above ends, and then their sum. */
final class Steps {
  private static final double ROW = 22;

  enum Bar {
    RISE("rise", "more than before"),
    FALL("fall", "less than before"),
    REMAINDER("hollow before", "in no one region"),
    WHOLE("sum", "the whole change");

    final String style;
    final String meaning;

    Bar(String style, String meaning) {
      this.style = style;
      this.meaning = meaning;
    }
  }

  record Step(String name, double change, Bar bar) {
    Step(String name, double change) {
      this(name, change, change > 0 ? Bar.RISE : Bar.FALL);
    }
  }

  private Steps() {}

  static Figure draw(Family family, List<Step> steps, Step total, String caption) {
    double[] levels = new double[steps.size() + 1];
    for (int i = 0; i < steps.size(); i++) {
      levels[i + 1] = levels[i] + steps.get(i).change();
    }
    Rows rows =
        new Rows(
            Stream.concat(steps.stream(), Stream.of(total)).map(Step::name).toList(),
            ROW,
            DoubleStream.of(levels),
            family.unit(),
            "change in " + family.measure());
    for (int i = 0; i < steps.size(); i++) {
      rows.canvas.line(
          "axis", rows.x(levels[i + 1]), rows.y(i), rows.x(levels[i + 1]), rows.y(i + 1));
      bar(rows, i, levels[i], steps.get(i), family.unit());
    }
    bar(rows, steps.size(), 0, total, family.unit());
    return rows.figure("The regions behind the change in " + family.measure(), caption);
  }

  private static void bar(Rows rows, int row, double from, Step step, String unit) {
    String amount = Captions.signed(step.change(), unit);
    rows.canvas.key(step.bar().style, Outlines.SQUARE, step.bar().meaning);
    rows.bar(
        step.bar().style,
        from,
        from + step.change(),
        rows.y(row),
        ROW - 8,
        step.name() + ": " + amount);
    rows.value(step.bar() == Bar.WHOLE ? "strong" : "", rows.y(row), amount);
  }
}
