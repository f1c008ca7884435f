package dev.ranksum.explain.growth;

import static java.util.Objects.requireNonNullElse;

import dev.ranksum.model.Location;
import dev.ranksum.model.code.CodeSite;
import dev.ranksum.model.code.Forecast;
import dev.ranksum.model.code.SourceName;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.stats.growth.Factor;
import dev.ranksum.stats.growth.Term;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * Tells a change in a predicted count: what grows, by which law, and what that comes to.
 *
 * @param sum the same count, summed over the ranks
 */
public record GrowthStory(MetricResult metric, Forecast before, Forecast now, MetricResult sum) {
  private static final int MOST_NAMED = 4;

  /** A law is new if it had less than this share of what it has now. */
  private static final double NEW_LAW = 0.1;

  /**
   * Empty unless it is a prediction that has moved. The sum over the ranks knows the lines, so it
   * speaks for the busiest rank where both have moved.
   */
  public static Optional<GrowthStory> of(MetricResult metric, List<MetricResult> all) {
    if (metric.breakdown().growth() == null
        || (metric.verdict() != Verdict.REGRESSED
            && metric.verdict() != Verdict.IMPROVED
            && !isInDoubt(metric))) {
      return Optional.empty();
    }
    MetricKey key = metric.key().reducedBy(Reduce.SUM);
    MetricResult sum = all.stream().filter(one -> one.key().equals(key)).findFirst().orElse(metric);
    MetricResult told = sum.verdict() == metric.verdict() ? sum : metric;
    Forecast before = told.baselineBreakdown().growth();
    Forecast now = told.breakdown().growth();
    return before == null || now == null
        ? Optional.empty()
        : Optional.of(new GrowthStory(told, before, now, sum));
  }

  private static boolean isInDoubt(MetricResult metric) {
    return metric.verdict() == Verdict.INCONCLUSIVE
        && metric.has(Reason.LawInDoubt.class::isInstance);
  }

  /** Why a prediction that the other side has is not made. */
  public static String ofLost(MetricResult lost) {
    return countOf(lost.key())
        + " followed a law "
        + (lost.against().isEmpty() ? "when it was approved" : "on the other side")
        + (lost.has(Reason.NoLaw.class::isInstance)
            ? ", and no law fits it now. Look for what grows unevenly, or add a larger case"
            : ", and this case is not asked to predict it now. Only the largest case of \"predict\" is, for its gated counts");
  }

  /** The warning on the counts of a case that follow no law. */
  public static Optional<String> ofLawless(List<Metric> lawless) {
    List<String> counts = lawless.stream().map(GrowthStory::withItsCulprit).distinct().toList();
    return counts.isEmpty()
        ? Optional.empty()
        : Optional.of(
            "no law fits the growth of "
                + Words.some(counts, MOST_NAMED)
                + ", so nothing is predicted of "
                + (counts.size() == 1 ? "it." : "them."));
  }

  private static String withItsCulprit(Metric lawless) {
    return countOf(lawless.key())
        + Optional.ofNullable(lawless.breakdown().growth())
            .flatMap(forecast -> forecast.drivers().stream().findFirst())
            .map(driver -> " in " + nameOf(driver.site()))
            .filter(words -> !words.equals(" in "))
            .orElse("");
  }

  /** Such as {@code heap peak on the busiest rank}. */
  public static String countOf(MetricKey predicted) {
    return predicted.counted() + (predicted.reduce() == Reduce.MAX ? " on the busiest rank" : "");
  }

  private static String nameOf(CodeSite site) {
    String function = site.function().isEmpty() ? "" : SourceName.of(site.function(), site.file());
    return function + (site.hasLine() ? " (" + site.place() + ")" : "");
  }

  /** The line to blame. Within a law that is not new, only the function is known. */
  public Optional<Location> place() {
    return suspect().or(this::newLaw).flatMap(driver -> driver.site().location());
  }

  /** The laws are compared before the functions, so that a rename blames nothing. */
  private Optional<Forecast.Driver> culprit() {
    return now.drivers().stream()
        .filter(unused -> metric.verdict() != Verdict.IMPROVED)
        .max(
            Comparator.comparingDouble(
                    (Forecast.Driver one) -> valueOf(one.law(), now) - valueOf(one.law(), before))
                .thenComparingDouble(one -> gainOf(one, before)));
  }

  /** What grows in a way that nothing did before. */
  private Optional<Forecast.Driver> newLaw() {
    return metric
        .reasonsOf(Reason.AddsGrowth.class)
        .findFirst()
        .map(reason -> added(reason.law()))
        .or(
            () ->
                culprit()
                    .filter(one -> valueOf(one.law(), before) < NEW_LAW * valueOf(one.law(), now)))
        .filter(driver -> !SizeWords.law(now.axes(), driver.law()).isEmpty());
  }

  /** What the change adds, at the function that has gained as much by the same law. */
  private Forecast.Driver added(List<Factor> law) {
    double value = current() - requireNonNullElse(metric.baseline(), 0.0);
    Forecast was = requireNonNullElse(sum.baselineBreakdown().growth(), before);
    CodeSite site =
        requireNonNullElse(sum.breakdown().growth(), now).drivers().stream()
            .filter(one -> one.law().equals(law) && Math.abs(gainOf(one, was) - value) < value / 2)
            .map(Forecast.Driver::site)
            .findFirst()
            .orElse(CodeSite.UNKNOWN);
    int last = now.counts().size() - 1;
    return new Forecast.Driver(
        site, law, 1 - before.counts().get(last) / now.counts().get(last), value);
  }

  private static double valueOf(List<Factor> law, Forecast of) {
    return Term.sum(
        of.terms().stream().filter(term -> term.factors().equals(law)).toList(), of.target());
  }

  private static double gainOf(Forecast.Driver driver, Forecast before) {
    return driver.value()
        - before.drivers().stream()
            .filter(old -> old.site().function().equals(driver.site().function()))
            .filter(old -> old.law().equals(driver.law()))
            .mapToDouble(Forecast.Driver::value)
            .sum();
  }

  /** The line that may have come to grow faster than its law says. */
  private Optional<Forecast.Driver> suspect() {
    return now.suspects().stream()
        .findFirst()
        .filter(unused -> isInDoubt(metric) && now.suspected() > before.suspected());
  }

  public String sentence() {
    String figures =
        countOf(metric.key())
            + " predicted at "
            + SizeWords.size(now.axes(), now.target())
            + ": "
            + amount(requireNonNullElse(metric.baseline(), 0.0))
            + " -> "
            + amount(current());
    Optional<Forecast.Driver> suspect = suspect();
    if (suspect.isPresent()) {
      return figures
          + ", or "
          + amount(current() + now.suspected())
          + " if "
          + subjectOf(suspect.get().site())
          + " grows as "
          + SizeWords.law(now.axes(), suspect.get().law());
    }
    Optional<Forecast.Driver> driver = newLaw();
    if (driver.isPresent()) {
      return ofNewLaw(driver.get()) + "; " + figures;
    }
    Double change = metric.change();
    return figures
        + (change == null ? "" : " (" + Numbers.change(change) + ")")
        + culprit()
            .map(Forecast.Driver::site)
            .filter(site -> !site.function().isEmpty())
            .map(site -> ", most of it in " + SourceName.of(site.function(), site.file()))
            .orElse("");
  }

  private double current() {
    return requireNonNullElse(metric.current(), 0.0);
  }

  private String ofNewLaw(Forecast.Driver driver) {
    Optional<String> onARank = onARank(driver);
    if (onARank.isPresent()) {
      return subjectOf(driver.site()) + onARank.get();
    }
    double rest = current() - driver.value();
    double times = driver.value() / rest;
    return subjectOf(driver.site())
        + (isInDoubt(metric) ? " may now grow as " : " now grows as ")
        + SizeWords.law(now.axes(), driver.law())
        + ": "
        + Numbers.percent(driver.share())
        + " % of "
        + (isWork() ? "the work" : isHeap() ? "the heap" : "the count")
        + " at "
        + SizeWords.size(now.axes(), now.largest())
        + ", and "
        // The laws are stored with six digits.
        + (rest < 1e-5 * current()
            ? "nearly all"
            : times >= 2
                ? SizeWords.amount(times, "") + " times all the rest"
                : Numbers.percent(driver.value() / current()) + " %")
        + " at "
        + target();
  }

  /** Empty unless each rank's own cost grows with their number. */
  private Optional<String> onARank(Forecast.Driver driver) {
    int axis = now.axes().indexOf(CaseId.RANKS);
    if (axis < 0) {
      return Optional.empty();
    }
    boolean summed = metric.key().reduce() == Reduce.SUM;
    Factor ofAll = driver.law().get(axis);
    return (summed ? ofAll.perUnit() : Optional.of(ofAll))
        .filter(own -> own.compareTo(Factor.ONE) > 0)
        .map(
            own -> {
              List<Factor> law = new ArrayList<>(driver.law());
              law.set(axis, own);
              String words = SizeWords.law(now.axes(), law);
              return (words.equals(CaseId.RANKS) ? " grows with the ranks" : " grows as " + words)
                  + ": "
                  + amount(driver.value() / (summed ? now.target().get(axis) : 1))
                  + (isWork() ? " instructions" : "")
                  + (summed ? " a rank" : " on the busiest rank")
                  + " at "
                  + target();
            });
  }

  private String target() {
    return now.axes().size() == 1
        ? SizeWords.number(now.target().get(0))
        : SizeWords.size(now.axes(), now.target());
  }

  private String subjectOf(CodeSite site) {
    String count = metric.key().counted().toString();
    if (nameOf(site).isEmpty()) {
      return count;
    }
    if (isHeap()) {
      return "an array " + (site.hasLine() ? "at " + site.place() : "in " + nameOf(site));
    }
    return isWork() ? nameOf(site) : "the count of " + count + " in " + nameOf(site);
  }

  private boolean isWork() {
    return metric.key().counted().measure().equals("instructions");
  }

  private boolean isHeap() {
    return metric.key().region().equals("heap") && metric.definition().unit().equals(Unit.BYTES);
  }

  private String amount(double value) {
    return SizeWords.amount(value, metric.definition().unit());
  }
}
