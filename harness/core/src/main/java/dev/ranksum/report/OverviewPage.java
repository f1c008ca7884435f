package dev.ranksum.report;

import static java.util.stream.Collectors.collectingAndThen;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static java.util.stream.Collectors.toSet;

import dev.ranksum.chart.Charts;
import dev.ranksum.chart.code.FlameGraph;
import dev.ranksum.chart.code.MetricByFunction;
import dev.ranksum.chart.draw.Figure;
import dev.ranksum.chart.field.FieldFigures;
import dev.ranksum.chart.path.PathFigures;
import dev.ranksum.explain.review.Cause;
import dev.ranksum.explain.review.GateStory;
import dev.ranksum.explain.review.ReachStory;
import dev.ranksum.history.History;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.RunResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.report.part.Few;
import dev.ranksum.report.part.GateRow;
import dev.ranksum.text.Numbers;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What {@code index.html} shows. */
record OverviewPage(Summary summary, List<Cause> causes, Charts charts, History history) {
  private static final int MOST_NOTABLE = 12;
  private static final int MOST_GATE_CHANGES = 200;
  private static final int MOST_MISSED = 100;
  private static final int MOST_FAILURES = 2;

  /**
   * A case with a timing that no run flagged, and that is beyond its band over many.
   *
   * @param more how many of its other timings have crept too
   */
  record Creep(String id, String link, String text, int more) {}

  public RunResult run() {
    return summary.run();
  }

  public String tone() {
    if (run().exitCode() != ExitCode.OK) {
      return "regressed";
    }
    return new Headline(run()).isAllClear() ? "passed" : "inconclusive";
  }

  public List<CaseRow> rows() {
    Set<String> suggested = summary.approvable().stream().map(CaseResult::id).collect(toSet());
    Set<Verdict> seen = EnumSet.noneOf(Verdict.class);
    List<CaseRow> rows = new ArrayList<>();
    for (CaseResult result : run().worstFirst()) {
      Choice choice = Choice.of(run(), result, suggested.contains(result.id()));
      rows.add(new CaseRow(result, choice, seen.add(result.verdict())));
    }
    return rows;
  }

  /** Every case with a changed answer, however many there are. */
  public List<Card> answers() {
    return cardsOf(notable(CaseResult::answerChanged).toList(), OverviewPage::withField);
  }

  /** The first cases that failed. */
  public List<Card> failures() {
    return cardsOf(failed().limit(MOST_FAILURES).toList(), card -> card);
  }

  /** The rest of them, which are folded so that they leave the regressions in sight. */
  public List<Card> moreFailures() {
    return failed().skip(MOST_FAILURES).map(cause -> new Card(cause, summary)).toList();
  }

  /** How many cases those have. */
  public int moreFailed() {
    return failed().skip(MOST_FAILURES).mapToInt(Cause::size).sum();
  }

  private Stream<Cause> failed() {
    return notable(result -> !result.answerChanged() && result.verdict() == Verdict.FAILED);
  }

  /** The other cases that need a look. */
  public Few<Card> cards() {
    List<Cause> others =
        notable(result -> !result.answerChanged() && result.verdict() != Verdict.FAILED).toList();
    int shown = Math.min(others.size(), MOST_NOTABLE);
    return new Few<>(
        cardsOf(others.subList(0, shown), this::illustrate),
        others.stream().skip(shown).mapToInt(Cause::size).sum());
  }

  public String gatesHeading() {
    return GateStory.heading(run().review());
  }

  public Map<GateChange.Group, Few<GateRow>> gates() {
    Map<String, String> pages = new HashMap<>();
    run().cases().forEach(result -> pages.put(result.id(), HtmlReport.link(result)));
    return run().review().gates().stream()
        .map(change -> new GateRow(change, pages))
        .collect(
            groupingBy(
                row -> row.change().group(),
                TreeMap::new,
                collectingAndThen(toList(), rows -> Few.of(rows, MOST_GATE_CHANGES))));
  }

  public @Nullable ReachStory reach() {
    return summary.reach().orElse(null);
  }

  public Few<ReachStory.Item> missedLines() {
    return Few.of(summary.reach().map(ReachStory::items).orElse(List.of()), MOST_MISSED);
  }

  private List<Card> cardsOf(List<Cause> some, UnaryOperator<Card> illustrate) {
    List<Card> cards = new ArrayList<>();
    for (Cause cause : some) {
      Card plain = new Card(cause, summary);
      cards.add(
          cause.lead().verdict().isRed() && cards.stream().noneMatch(Card::illustrated)
              ? illustrate.apply(plain)
              : plain);
    }
    return cards;
  }

  private static Card withField(Card card) {
    return card.showing(
        FieldFigures.of(card.result()).stream()
            .findFirst()
            .map(field -> field.difference(field.title()))
            .orElse(null),
        null);
  }

  /**
   * More work shows as a flame graph, the same work spread worse as each rank's part, and more
   * waiting as a timeline.
   */
  private Card illustrate(Card card) {
    CaseResult result = card.result();
    List<Figure> path = PathFigures.of(result);
    if (!path.isEmpty()
        && result.metrics().stream()
            .filter(MetricResult::red)
            .limit(1)
            .anyMatch(metric -> metric.role() == Role.CRITICAL_PATH)) {
      return card.showing(path.get(0), null);
    }
    Optional<MetricByFunction> work =
        result.metrics().stream()
            .filter(MetricResult::red)
            .findFirst()
            .filter(metric -> metric.counting().byFunction())
            .flatMap(unused -> MetricByFunction.ofWork(result));
    FlameGraph flame =
        work.filter(MetricByFunction::showsChange).map(MetricByFunction::flame).orElse(null);
    Optional<Figure> figure =
        work.isPresent() ? Charts.workByRank(result) : charts.of(result).stream().findFirst();
    return card.showing(flame == null ? figure.orElse(null) : null, flame);
  }

  public Few<Creep> creeps() {
    List<Creep> all = run().cases().stream().flatMap(result -> creepOf(result).stream()).toList();
    return Few.of(all, MOST_NOTABLE);
  }

  private Optional<Creep> creepOf(CaseResult result) {
    List<String> crept =
        result.metrics().stream()
            .filter(metric -> metric.gated() && !metric.red() && metric.kind() == Kind.TIMED)
            .flatMap(
                metric ->
                    history
                        .of(result, metric)
                        .filter(trend -> trend.hasCrept(metric))
                        .map(trend -> metric.key() + " " + trend.describe(metric))
                        .stream())
            .toList();
    return crept.stream()
        .findFirst()
        .map(first -> new Creep(result.id(), HtmlReport.link(result), first, crept.size() - 1));
  }

  /** Whether any case has a box. There may be one where the report suggests no command. */
  public boolean hasChoices() {
    return rows().stream().anyMatch(row -> row.choice() != null);
  }

  /** How many baseline files the page offers to delete. */
  public int prunable() {
    return summary.prunable().size();
  }

  /** Null if there is nothing to suggest. */
  public @Nullable Proposal proposal() {
    return summary.proposal().orElse(null);
  }

  public Map<Environment.Tool, Long> differences() {
    return Environment.differences(run());
  }

  public boolean hasBaselines() {
    return run().cases().stream()
        .flatMap(result -> result.baselines().stream())
        .anyMatch(file -> file.approved() != null);
  }

  public Map<String, String> facts() {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("started", run().started());
    facts.put("took", Numbers.quantity(run().seconds(), "s"));
    Optional.ofNullable(run().commit()).ifPresent(commit -> facts.put("commit", commit));
    Optional.ofNullable(run().testbed()).ifPresent(testbed -> facts.put("testbed", testbed));
    run()
        .sharding()
        .ifPresent(
            shards -> {
              facts.put("shards", shards.runs().size() + " of " + shards.count());
              List<String> testbeds =
                  run().cases().stream()
                      .flatMap(result -> Stream.ofNullable(result.execution().testbed()))
                      .distinct()
                      .toList();
              facts.computeIfPresent("testbed", (name, first) -> String.join(", ", testbeds));
            });
    facts.putAll(run().tools());
    return facts;
  }

  private Stream<Cause> notable(Predicate<CaseResult> ofLead) {
    return causes.stream()
        .filter(cause -> cause.lead().verdict().isRed() || !cause.lead().findings().isEmpty())
        .filter(cause -> ofLead.test(cause.lead()));
  }
}
