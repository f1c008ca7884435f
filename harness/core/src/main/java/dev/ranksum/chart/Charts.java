package dev.ranksum.chart;

import dev.ranksum.chart.code.GrowthCurves;
import dev.ranksum.chart.code.MetricByFunction;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.model.result.CaseResult;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Chooses the figures for the cases of one run. */
public final class Charts {
  private static final int MOST_FAMILIES = 3;
  private static final int MOST_RANKS = 5;
  private static final Pattern RANKS = Pattern.compile("(?<=[\\[,])ranks=(\\d{1,9})(?=[,\\]])");
  private static final Pattern PLACEMENT =
      Pattern.compile("(?<=[\\[,])(ranks|nodes|ranks_per_node)=\\d+(?=[,\\]])");

  private final Map<String, SortedMap<Long, CaseResult>> overRanks = new HashMap<>();

  public Charts(List<CaseResult> cases) {
    for (CaseResult result : cases) {
      Matcher ranks = RANKS.matcher(result.id());
      if (ranks.find()) {
        overRanks
            .computeIfAbsent(studyOf(result), unused -> new TreeMap<>())
            .putIfAbsent(Long.valueOf(ranks.group(1)), result);
      }
    }
  }

  /** The figures that a case's data allows, the most telling first. */
  public List<Figure> of(CaseResult result) {
    Reductions reductions = new Reductions(result);
    List<Family> worthy = Family.of(result).stream().filter(Family::isWorthDrawing).toList();
    // However many counts have moved, the time that they cost is drawn.
    List<Family> families =
        Stream.concat(
                worthy.stream().limit(MOST_FAMILIES),
                worthy.stream().filter(Family::isTime).limit(1))
            .distinct()
            .toList();
    return Stream.of(
            GrowthCurves.of(result),
            Curve.overLabel(result, reductions, "size"),
            families.stream()
                .flatMap(
                    family ->
                        Stream.concat(HeatMap.of(family).stream(), Waterfall.of(family).stream())),
            workByRank(result).stream(),
            SamplesChart.of(result, reductions),
            PairedBars.fileLayers(result).stream(),
            PeerMatrix.of(result).stream(),
            PairedBars.histograms(result),
            Curve.overLabel(result, reductions, "processes"),
            Curve.overRanks(
                result,
                reductions,
                overRanks.getOrDefault(studyOf(result), Collections.emptySortedMap())))
        .flatMap(figures -> figures)
        .distinct()
        .toList();
  }

  public static Optional<Figure> workByRank(CaseResult result) {
    return MetricByFunction.ofWork(result).flatMap(work -> RankBars.of(result, work.metric()));
  }

  /** The ranks that lost most time. */
  public static List<MovedRank> slowestRanks(CaseResult result) {
    return timeByRank(result).stream()
        .map(HeatMap::rowsOf)
        .flatMap(MovedRank::among)
        .limit(MOST_RANKS)
        .toList();
  }

  /** How their values differ from those of the table of metrics; empty if they do not. */
  public static String aboutSlowestRanks(CaseResult result) {
    return timeByRank(result).map(Family::aboutRanks).orElse("");
  }

  private static Optional<Family> timeByRank(CaseResult result) {
    return Family.of(result).stream()
        .filter(family -> family.isTime() && !HeatMap.rowsOf(family).isEmpty())
        .findFirst();
  }

  private static String studyOf(CaseResult result) {
    return PLACEMENT.matcher(result.id()).replaceAll("");
  }
}
