package dev.ranksum.cli.terminal;

import static java.util.stream.Collectors.groupingBy;

import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Unit;
import dev.ranksum.profile.code.Breakdowns;
import dev.ranksum.profile.reduce.Balance;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.text.Numbers;
import dev.ranksum.text.Words;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * A profile for people: for each measure its largest regions, and how evenly the ranks share them.
 */
public record ProfilePrinter(Terminal terminal, int top) {
  private static final int WIDEST_NAME = 60;

  public void print(Sample sample, int files) {
    int ranks =
        sample.readings().stream()
            .map(Sample.Reading::ranks)
            .filter(Objects::nonNull)
            .mapToInt(RankSpread::count)
            .max()
            .orElse(0);
    terminal.line(
        sample.source()
            + ": "
            + Words.count(files, "file")
            + ", "
            + Words.count(
                sample.readings().stream()
                    .map(reading -> reading.key().region())
                    .distinct()
                    .count(),
                "region")
            + (ranks > 0 ? ", " + Words.count(ranks, "rank") : "")
            + (sample.runTime() > 0
                ? ", " + Numbers.quantity(sample.runTime(), Unit.SECONDS)
                : ""));
    if (!sample.balance().isEmpty()) {
      terminal.line(sample.balance());
    }
    Set<MetricKey> seen = new HashSet<>();
    Map<String, List<Sample.Reading>> byMeasure =
        sample.readings().stream()
            .filter(
                reading ->
                    !Balance.isDerived(reading.key())
                        && seen.add(reading.key().reducedBy(Reduce.SUM)))
            .collect(
                groupingBy(
                    reading -> reading.key().measure(), LinkedHashMap::new, Collectors.toList()));
    byMeasure.forEach(this::print);
    sample.located().stream()
        .filter(located -> located.frames().isEmpty())
        .forEach(located -> print(located.key(), Breakdowns.of(located)));
  }

  private void print(MetricKey key, Breakdown breakdown) {
    List<List<String>> rows =
        new ArrayList<>(List.of(List.of(key + " by function", "leading line", "sum over ranks")));
    breakdown.routines().stream()
        .limit(top)
        .map(
            routine ->
                List.of(
                    "  " + Words.shortened(routine.name(), WIDEST_NAME - 2),
                    routine.lines().stream().findFirst().map(CodeLine::place).orElse(""),
                    Numbers.exact(routine.value())))
        .forEach(rows::add);
    terminal.line("");
    terminal.table(rows, 2);
    terminal.beyondTop(breakdown.routines().size() - top);
  }

  private void print(String measure, List<Sample.Reading> readings) {
    boolean perRank = readings.stream().anyMatch(reading -> reading.range() != null);
    boolean curve =
        readings.stream().anyMatch(reading -> reading.key().labels().values().containsKey("size"));
    List<List<String>> rows = new ArrayList<>();
    rows.add(
        perRank
            ? List.of(measure, "min", "mean", "max", "imbalance", "max on rank")
            : List.of(
                measure,
                readings.get(0).key().reduce() == Reduce.SUM
                        && readings.get(0).measure().reduce() != Reduce.SUM
                    ? "sum over ranks"
                    : "value"));
    (curve
            ? readings.stream()
            : readings.stream()
                .sorted(Comparator.comparingDouble(reading -> -Math.abs(reading.value()))))
        .limit(top)
        .map(reading -> row(reading, perRank))
        .forEach(rows::add);
    terminal.line("");
    terminal.table(rows, 1);
    terminal.beyondTop(readings.size() - top);
  }

  private static List<String> row(Sample.Reading reading, boolean perRank) {
    MetricKey key = reading.key();
    String name =
        "  "
            + Words.shortened(key.region(), WIDEST_NAME - 2)
            + (key.labels().isEmpty() ? "" : " [" + key.labels() + "]");
    String unit = reading.measure().unit();
    Sample.Range range = reading.range();
    if (range == null) {
      String value =
          Numbers.quantity(reading.value(), unit, reading.measure().kind() == Kind.RESULT ? 15 : 5);
      return perRank ? List.of(name, "", value) : List.of(name, value);
    }
    RankSpread ranks = reading.ranks();
    return List.of(
        name,
        Numbers.quantity(range.min(), unit),
        Numbers.quantity(range.mean(), unit),
        Numbers.quantity(range.max(), unit),
        range.mean() > 0 ? String.format(Locale.ROOT, "%.2f", range.max() / range.mean()) : "",
        ranks == null || range.min() == range.max()
            ? ""
            : Integer.toString(ranks.highest().rank()));
  }
}
