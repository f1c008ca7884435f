package dev.ranksum.report;

import dev.ranksum.chart.code.FlameGraph;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.explain.review.Cause;
import dev.ranksum.explain.review.GateStory;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.review.Review;
import dev.ranksum.report.part.Few;
import org.jspecify.annotations.Nullable;

/** A cause on the overview. The worst also shows a figure or a flame graph. */
record Card(Cause cause, Review review, @Nullable Figure figure, @Nullable FlameGraph flame) {
  private static final int MOST_FINDINGS = 4;
  private static final int MOST_ECHOES = 8;

  record Echo(String id, String link, String text) {}

  Card(Cause cause, Review review) {
    this(cause, review, null, null);
  }

  public CaseResult result() {
    return cause.lead();
  }

  public String link() {
    return HtmlReport.link(result());
  }

  public Excerpt findings() {
    return Excerpt.of(result(), MOST_FINDINGS);
  }

  /** Empty if nothing is known. */
  public String since() {
    return GateStory.since(review, result()).orElse("");
  }

  /** No changed answer is left out. */
  public Few<Echo> echoes() {
    return Few.of(
        cause.others().stream()
            .map(echo -> new Echo(echo.result().id(), HtmlReport.link(echo.result()), echo.text()))
            .toList(),
        result().answerChanged() ? Integer.MAX_VALUE : MOST_ECHOES);
  }

  public boolean illustrated() {
    return figure != null || flame != null;
  }

  Card showing(@Nullable Figure otherFigure, @Nullable FlameGraph otherFlame) {
    return new Card(cause, review, otherFigure, otherFlame);
  }
}
