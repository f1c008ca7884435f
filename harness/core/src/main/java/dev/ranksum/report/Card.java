package dev.ranksum.report;

import dev.ranksum.chart.code.FlameGraph;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.explain.review.Cause;
import dev.ranksum.explain.review.GateStory;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.report.part.CaseLink;
import dev.ranksum.report.part.Few;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A cause on the overview. The worst also shows a figure or a flame graph. */
record Card(Cause cause, Summary summary, @Nullable Figure figure, @Nullable FlameGraph flame) {
  private static final int MOST_FINDINGS = 4;
  private static final int MOST_ECHOES = 200;

  /** The other cases that have the same figures. */
  record Echo(List<CaseLink> cases, String text) {}

  Card(Cause cause, Summary summary) {
    this(cause, summary, null, null);
  }

  public CaseResult result() {
    return cause.lead();
  }

  public String link() {
    return HtmlReport.link(result());
  }

  public String message() {
    return new CaseRow(result(), null, false).message();
  }

  public Excerpt findings() {
    return Excerpt.of(result(), MOST_FINDINGS);
  }

  /** Empty if nothing is known. */
  public String since() {
    return GateStory.since(summary.run().review(), result()).orElse("");
  }

  /** No changed answer is left out. */
  public Few<Echo> echoes() {
    Few<Cause.Echo> others =
        Few.of(cause.others(), result().answerChanged() ? Integer.MAX_VALUE : MOST_ECHOES);
    Map<String, List<CaseLink>> byText = new LinkedHashMap<>();
    for (Cause.Echo echo : others.shown()) {
      byText
          .computeIfAbsent(echo.text(), unused -> new ArrayList<>())
          .add(new CaseLink(echo.result().id(), HtmlReport.link(echo.result())));
    }
    return new Few<>(
        byText.entrySet().stream().map(same -> new Echo(same.getValue(), same.getKey())).toList(),
        others.more());
  }

  /** The command for this cause alone; null if it needs none, or none can approve it. */
  public @Nullable Proposal proposal() {
    return summary.proposalFor(cause).orElse(null);
  }

  public boolean illustrated() {
    return figure != null || flame != null;
  }

  Card showing(@Nullable Figure otherFigure, @Nullable FlameGraph otherFlame) {
    return new Card(cause, summary, otherFigure, otherFlame);
  }
}
