package dev.ranksum.stored.baseline;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Approval;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineContent;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.baseline.Provenance;
import dev.ranksum.model.baseline.Scope;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.code.CodeLine;
import dev.ranksum.model.code.Routine;
import dev.ranksum.model.metric.Better;
import dev.ranksum.model.metric.Definition;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.RankSpread;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.stats.Doubles;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Makes baselines from few values, so that neighbouring metrics often look alike. */
record RandomLines(Random random) {
  static final BaselineContent.Origin ORIGIN =
      new BaselineContent.Origin(
          approval("first", "1"),
          new Provenance(Map.of("command", "./a.out", "library libm.so.6", "1f")));

  static Approval approval(String reason, String run) {
    return new Approval(
        reason,
        "0123456789".repeat(4) + "-dirty",
        "2026-01-01",
        "20260101-120000-000-00000" + run,
        Map.of("cpu", run, "cores", "2"));
  }

  static BaselineContent file(
      Collection<BaselineMetric> lines, Collection<Allowance> accepted, Set<MetricKey> places) {
    return new BaselineContent(
        "s",
        new Scope.Testbed("t"),
        ORIGIN,
        new Baseline.Part(
            lines.stream().sorted(Comparator.comparing(BaselineMetric::key)).toList(),
            Set.of("csv"),
            accepted.stream().sorted(Comparator.comparing(Allowance::key)).toList()),
        places,
        false);
  }

  /**
   * The lines of one entry: a count with or without its ranks and functions, a result, or a timing.
   */
  List<BaselineMetric> lines(MetricKey key, int shape, Approval approval) {
    double value = 2 + 2 * random.nextInt(2);
    RankSpread ranks =
        new RankSpread(
            2, 1, random.nextBoolean() ? Doubles.of(value / 2) : Doubles.of(value, 0), null);
    Stream<BaselineMetric> lines =
        switch (shape % 5) {
          case 0 -> Stream.of(line(key, Reduce.SUM, Kind.EXACT, value, null));
          case 1 ->
              Stream.of(
                  line(key, Reduce.SUM, Kind.EXACT, value, ranks),
                  line(
                      key,
                      Reduce.MAX,
                      Kind.EXACT,
                      random.nextInt(4) == 0 ? 7 : ranks.highest().value(),
                      ranks));
          case 2 ->
              Stream.of(
                  line(key, Reduce.SUM, Kind.EXACT, value, ranks)
                      .explainedBy(
                          Breakdown.of(
                              IntStream.rangeClosed(0, random.nextInt(4))
                                  .mapToObj(
                                      i ->
                                          new Routine(
                                              "f" + i,
                                              value - i,
                                              List.of(
                                                  CodeLine.known("abc123", 2),
                                                  CodeLine.known("def456", 1))))
                                  .toList(),
                              random.nextInt(2),
                              List.of())));
          case 3 -> Stream.of(line(key, Reduce.MAX, Kind.RESULT, value / 3, null));
          default ->
              Stream.of(
                  line(key, Reduce.MAX, Kind.TIMED, value, ranks),
                  line(key, Reduce.MIN, Kind.TIMED, value, null));
        };
    Provenance ran =
        approval.equals(ORIGIN.approval()) || random.nextBoolean()
            ? ORIGIN.ran()
            : new Provenance(Map.of("command", "./a.out " + "--flag ".repeat(30)));
    return lines.map(line -> line.approvedBy(approval, ran)).toList();
  }

  Allowance allowance(MetricKey key, Approval approval) {
    return new Allowance(
        key.reducedBy(Reduce.MAX),
        "f".repeat(40),
        random.nextInt(4) == 0 ? null : 1.3,
        random.nextBoolean()
            ? Optional.empty()
            : Optional.of(new Allowance.Terms(1.0, null, "t", "ab")),
        Optional.of(approval));
  }

  private BaselineMetric line(
      MetricKey key, Reduce reduce, Kind kind, double value, RankSpread ranks) {
    boolean timed = kind == Kind.TIMED;
    return new BaselineMetric(
        key.reducedBy(reduce),
        value,
        new Definition(timed ? "s" : "count", kind, Better.LOWER, false, "csv", false, null),
        true,
        0,
        timed ? "ab" : null,
        ranks,
        timed ? List.of(Doubles.of(random.doubles(random.nextInt(20) + 1))) : List.of());
  }
}
