package dev.ranksum.chart.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.path.PathFigures.Side;
import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.model.path.PathShare;
import dev.ranksum.model.path.Timeline;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PathFiguresTest {
  private static CriticalPath path(double length, int ranks, Timeline timeline) {
    return new CriticalPath(
        1000,
        ranks,
        1,
        0,
        new CriticalPath.Efficiency(0.8, 0.5, 0.997),
        List.of(new PathShare(PathShare.Use.SERIAL, "", "", null, length, 0)),
        timeline);
  }

  /** Each row works in turn, and waits before and after. */
  private static CriticalPath chain(double length, int ranks) {
    int rows = Math.min(ranks, Timeline.MOST_ROWS);
    int turn = Timeline.COLUMNS / rows;
    return path(
        length,
        ranks,
        new Timeline(
            length,
            IntStream.range(0, rows)
                .mapToObj(
                    row -> {
                      int after = Timeline.COLUMNS - (row + 1) * turn;
                      return new Timeline.Row(
                          row * ranks / rows,
                          ranks / rows,
                          0,
                          1,
                          "0".repeat(row * turn) + "9".repeat(turn) + "0".repeat(after),
                          "w".repeat(row * turn) + "N".repeat(turn) + "w".repeat(after));
                    })
                .toList()));
  }

  private static List<String> outlines(Figure figure, String style) {
    return figure.marks().stream()
        .filter(mark -> mark.style().equals(style))
        .map(Figure.Mark::path)
        .toList();
  }

  @Test
  void bothSidesHaveOneScaleAndThePathGoesFromRankToRank() {
    List<Figure> figures =
        PathFigures.of(
            List.of(new Side(false, path(500, 1, null)), new Side(true, chain(1000, 2))));
    Figure timeline = figures.get(0);
    assertThat(outlines(timeline, "critical"))
        .containsExactly("M54.6 30 225.3 30", "M54.6 76 225.3 76M225.3 98 396 98");
    assertThat(outlines(timeline, "critical thin")).containsExactly("M225.3 76 225.3 98");
    assertThat(timeline.legend())
        .extracting(Figure.Key::text)
        .containsExactly("works", "waits for a rank", "the critical path");
    assertThat(figures.get(1).labels())
        .extracting(Figure.Label::text)
        .contains("40 %", "80 %", "50 %", "99.7 %");
  }

  @Test
  void theNamesOfManyRanksDoNotTouch() {
    Figure timeline = PathFigures.of(List.of(new Side(true, chain(1e9, 256)))).get(0);
    List<Figure.Label> names =
        timeline.labels().stream().filter(label -> label.text().startsWith("ranks")).toList();
    assertThat(names)
        .hasSizeGreaterThan(8)
        .first()
        .extracting(Figure.Label::text)
        .isEqualTo("ranks 0-7");
    for (int i = 1; i < names.size(); i++) {
      assertThat(names.get(i).y() - names.get(i - 1).y()).isGreaterThanOrEqualTo(13);
    }
    assertThat(timeline.caption()).contains("their mean");
  }

  @Test
  void oneThreadOnOneRankHasNoFigure() {
    assertThat(PathFigures.of(List.of(new Side(true, path(500, 1, null))))).isEmpty();
  }
}
