package dev.ranksum.verdict;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.derived.Derived;
import dev.ranksum.model.derived.Peer;
import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.sample.Disturbance;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.model.spec.Case;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumSet;
import java.util.List;
import java.util.Optional;

/** A case that is judged on {@link Cells} in place of launches. An empty cell is no measurement. */
public record Trial(Case wanted, Criteria criteria) {
  /** The first case of a scenario with some keys, which are written as in a YAML map in braces. */
  public static Trial of(Path folder, String keys) throws IOException {
    String own = keys == null ? "" : keys;
    Sandbox project = new Sandbox(folder);
    project.scenario(
        "s", "{" + (own.matches(".*(command|mpi): .*") ? "" : "command: ./app, ") + own + "}");
    List<Case> cases = project.cases();
    assertThat(cases).as("the cases of %s", keys).isNotEmpty();
    Case wanted = cases.get(0);
    return new Trial(
        wanted,
        new Criteria(
            wanted.id().toString(),
            wanted.tolerances(),
            EnumSet.allOf(Kind.class),
            Cells.FIELDS,
            0.01));
  }

  static Trial tolerating(Path folder, String rules) throws IOException {
    return of(folder, rules == null ? null : "tolerances: [" + rules + "]");
  }

  Trial with(Criteria other) {
    return new Trial(wanted, other);
  }

  Trial onABusyMachine() {
    Disturbance load = new Disturbance(Disturbance.Cause.OTHER_PROCESSES, 0.5);
    return with(criteria.atLook(1, false, Optional.of(load)));
  }

  /** What the first approval of a measurement stores. */
  public Baseline approve(String cell) {
    if (cell == null) {
      return Baseline.NONE;
    }
    Measured measured = Cells.measured(cell);
    List<BaselineMetric> lines =
        new Evidence(Sampled.of(measured), Approved.NOTHING, criteria)
            .verdicts().stream().map(result -> result.toBaseline(null)).toList();
    return new Baseline(part(measured, lines, true), part(measured, lines, false));
  }

  private static Baseline.Part part(Measured all, List<BaselineMetric> lines, boolean portable) {
    return new Baseline.Part(
        lines.stream().filter(line -> line.definition().portable() == portable).toList(),
        all.completeSources(),
        List.of());
  }

  public List<MetricResult> judge(String stored, String now) {
    return judge(stored, null, now);
  }

  /** The base has the same baseline. */
  List<MetricResult> judge(String stored, String base, String now) {
    Baseline baseline = approve(stored);
    return judge(Approved.of(baseline, baseline, List.of()), base, now);
  }

  List<MetricResult> judge(Approved approved, String base, String now) {
    Sampled own = Sampled.of(Cells.measured(now));
    return judge(approved, base == null ? own : own.beside("base", Cells.measured(base)), List.of())
        .metrics();
  }

  Verdicts judge(Approved approved, Sampled sampled, List<Peer> peers) {
    return Verdicts.of(
        wanted.id(),
        wanted.limits(),
        CaseEvidence.of(new Evidence(sampled, approved, criteria)),
        CaseEvidence.of(new Evidence(Sampled.of(Measured.NONE), Approved.NOTHING, criteria)),
        new Derived(List.of(), peers, List.of(), List.of()));
  }

  /** The verdicts by the metrics' names. That of a metric that is not gated is in brackets. */
  static String told(List<MetricResult> results) {
    return results.stream()
        .sorted(Comparator.comparing(MetricResult::key))
        .map(result -> result.gated() ? result.verdict().toString() : "(" + result.verdict() + ")")
        .collect(joining(", "));
  }
}
