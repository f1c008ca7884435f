package dev.ranksum.run.review;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.baseline.Allowance;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.baseline.BaselineMetric;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.result.CaseResult;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.review.GateChange;
import dev.ranksum.model.spec.CaseId;
import dev.ranksum.profile.code.FoundDefects;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.stats.Doubles;
import dev.ranksum.verdict.Cells;
import dev.ranksum.verdict.Trial;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In which group each edit of a gate is listed, if in any. Nothing is launched. */
class GateEditsTest {
  @TempDir Path folder;

  private final Changes changes = new Changes();
  private final Changes.OfCase own = changes.of(new CaseId("s", Map.of()));

  private String groups() {
    return groupsIn(changes);
  }

  private static String groupsIn(Changes found) {
    List<String> groups =
        found.list().stream().map(change -> change.group().toString()).distinct().toList();
    return groups.isEmpty() ? "harmless" : String.join(", ", groups);
  }

  private Trial withList(String key, String items) throws IOException {
    return Trial.of(
        folder, "matrix: {n: [1, 2]}" + (items == null ? "" : ", " + key + ": [" + items + "]"));
  }

  /** What is not portable is on one testbed. */
  private static StoredLines linesOf(Baseline baseline) {
    Map<StoredLines.Entry, BaselineMetric> lines = new LinkedHashMap<>();
    baseline
        .byKey()
        .forEach(
            (key, line) ->
                lines.put(
                    new StoredLines.Entry(line.definition().portable() ? "" : "here", key), line));
    return new StoredLines(lines, List.of(), baseline.portable().wholeSources());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # metric     | tolerances before                      | now                                          | group
      result 100   | {measure: x, band: 1%}                 | {measure: x, band: 2%}                       | loosened
      result 100   | {measure: x, band: 2%}                 | {measure: x, band: 1%}                       | harmless
      result 100   | {measure: x, band: 1%}                 | {kind: result, band: 1%}                     | harmless
      result 100   | {measure: x, band: 1%}                 | {measure: x, absolute: 0.5}                  | harmless
      result 100   | {measure: x, band: 1%}                 | {measure: x, absolute: 2}                    | loosened
      result 100   |                                        | {band: 50%}                                  | harmless
      result 100   | {measure: x, band: 1%}                 | {kind: result, band: 9%}, {measure: x, band: 1%} | loosened
      result 1/100 | {measure: x, band: 1%}                 | {measure: x, absolute: 0.5}                  | loosened
      result 1/100 | {measure: x, band: 1%}                 | {measure: x, band: 2%}                       | loosened
      result 1/100 | {measure: x, band: 1%}                 | {kind: result, band: 1%}                     | harmless
      result 0     | {measure: x, band: 1%}                 | {measure: x, band: 2%}                       | loosened
      field 100    | {region: main, band: 1%}               | {region: main, absolute: 0.5}                | loosened
      field 100    | {region: main, band: 1%}               | {region: main, band: 1%, norm: l2}           | loosened
      field 100    | {region: main, norm: l2}               | {region: main, norm: max}                    | loosened
      field 100    | {region: main, norm: l2}               | {norm: cell}, {region: main, norm: l2}       | harmless
      field 100    | {norm: cell}, {region: main, norm: l2} | {region: main, norm: l2}                     | loosened
      field 100    |                                        | {norm: l2}                                   | harmless
      timed 100    |                                        | {band: 6%}                                   | loosened
      timed 100    | {band: 0%, absolute: 0}                | {band: 0%}                                   | loosened
      time 10      | {region: main, band: 5%}               |                                              | loosened
      event 10     | {region: main, band: 5%}               |                                              | loosened
      timed 10     | {measure: x, band: 5%}                 |                                              | harmless
      time 0.5     | {region: main, band: 5%}               |                                              | gone
      exact 100    |                                        | {measure: x, gate: false}                    | gone
      exact 100    | {measure: x, gate: false}              | {measure: x, gate: false, band: 9%}          | harmless
      exact 100    | {measure: x, gate: false}              | {measure: x, band: 9%}                       | harmless
      memory 100   | {measure: rss, band: 5%}               |                                              | gone
      memory 100   | {gate: true}                           |                                              | gone
      memory 100   |                                        | {band: 50%}                                  | harmless
      result 100   | {measure: x, same_across: n}           |                                              | gone
      result 100   | {measure: x, same_across: n}           | {same_across: n}                             | harmless
      """)
  void tolerancesAreComparedByWhatTheyDo(String metric, String before, String now, String group)
      throws IOException {
    Trial old = withList("tolerances", before);
    Trial fresh = withList("tolerances", now);
    StoredLines stored = linesOf(old.approve(metric));

    for (StoredLines baseline : List.of(stored, StoredLines.NONE)) {
      Changes found = new Changes();
      new ToleranceChanges(old.criteria(), fresh.criteria(), found.of(old.wanted().id()))
          .tell(KnownMetric.of(fresh.judge(null, metric), baseline, baseline), true);

      assertThat(groupsIn(found)).isEqualTo(group);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # baseline   | tolerances before        | now                           | group
      exact 100    |                          | {measure: x, band: 1%}        | loosened
      exact 100    |                          | {measure: y, band: 1%}        | harmless
      exact 100    |                          | {measure: x, gate: false}     | gone
      memory 100   |                          | {band: 50%}                   | harmless
      result 1/100 | {measure: x, band: 1%}   | {measure: x, absolute: 0.5}   | loosened
      field 100    | {region: main, band: 1%} | {region: main, absolute: 0.5} | loosened
                   |                          | {band: 50%}                   | edited
                   | {band: 50%}              | {band: 50%}                   | harmless
      """)
  void aCaseThatHasNotRunIsTriedOnItsBaseline(
      String metric, String before, String now, String group) throws IOException {
    Trial old = withList("tolerances", before);
    StoredLines stored = linesOf(old.approve(metric));

    new ToleranceChanges(old.criteria(), withList("tolerances", now).criteria(), own)
        .tell(KnownMetric.of(List.of(), stored, stored), false);

    assertThat(groups()).isEqualTo(group);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # expect before                       | now                                          | group
      {measure: x, below: 5}                | {measure: x, below: 5}                       | harmless
      {measure: x, below: 5}                | {measure: x, below: 4}                       | harmless
      {measure: x, below: 5}                | {measure: x, below: 6}                       | loosened
      {measure: x, below: 5}                |                                              | gone
      {measure: x, below: 5}                | {measure: y, below: 5}                       | gone
      {measure: x, below: 5}                | {region: main, below: 5}                     | harmless
      {measure: x, below: 5}                | {measure: x, above: 0}                       | loosened
      {measure: x, below: 5}                | {measure: x, above: -1, below: 5}            | harmless
      {measure: x, below: 5}                | {measure: x, above: -inf, below: 5}          | loosened
      {measure: x, below: 5}                | {measure: x, below: 5}, {measure: x, above: -9} | loosened
      {measure: x, above: -9, below: 5}     | {measure: x, below: 5}                       | harmless
      {measure: x, above: 0, below: 5}      | {measure: x, below: 5}                       | gone
      {measure: x, above: 0}                | {measure: x, above: -1}                      | loosened
      {measure: x, above: 0}                | {measure: x, above: 0.5}                     | harmless
      {measure: x, equals: 1, band: 1%}     | {measure: x, equals: 1, band: 2%}            | loosened
      {measure: x, equals: 1, band: 2%}     | {measure: x, equals: 1, band: 1%}            | harmless
      {measure: x, equals: 1}               | {measure: x, equals: 2}                      | loosened
      {measure: x, above: 0}                | {measure: x, equals: 1, absolute: 2}         | loosened
      {measure: x, above: -9, below: 2}     | {measure: x, equals: 1, absolute: 2}         | loosened
      # A call that is never made is no metric.
      {region: z, measure: calls, below: 1} | {region: z, measure: calls, below: 1}        | harmless
      {region: z, measure: calls, below: 1} | {region: z, measure: calls, below: 2}        | loosened
      {region: z, measure: calls, below: 1} | {region: y, measure: calls, below: 1}        | gone
      {region: z, measure: calls, below: 1} | {case: "*2]", region: z, measure: calls, below: 1} | gone
      """)
  void aLimitMayAdmitNoMoreThanItDid(String before, String now, String group) throws IOException {
    List<KnownMetric> metrics =
        KnownMetric.of(
            Trial.of(folder, null).judge(null, "result 1"), StoredLines.NONE, StoredLines.NONE);

    new LimitChanges(withList("expect", before).wanted(), withList("expect", now).wanted(), own)
        .tell(metrics);

    assertThat(groups()).isEqualTo(group);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # gates timings | keys before                               | now                                        | group
      true            |                                           |                                            | harmless
      true            | after: ./check                            |                                            | gone
      true            | after: ./check 1                          | after: ./check 2                           | edited
      true            | after: ./check                            | after: ./check; ./more                     | harmless
      true            |                                           | after: ./check                             | harmless
      true            | checks: {stdout: ok}                      | checks: {stdout: ok}                       | harmless
      true            | checks: {stdout: ok}                      | checks: {stdout: o}                        | gone
      true            | checks: {stdout: ok}                      | checks: {absent: ok}                       | gone
      true            | checks: {file: a, pattern: ok}            | checks: {file: b, pattern: ok}             | gone
      true            | command: ./a 1                            | command: ./a 2                             | harmless
      true            | command: ./a                              | command: ./b                               | edited
      true            | command: python3 -u a.py                  | command: python3 -u b.py                   | edited
      true            | command: ./a, collect: {format: tau}      | command: ./b, collect: {format: tau}       | harmless
      true            | command: ./a; ./c, collect: {format: tau} | command: ./a, collect: {format: tau}       | edited
      true            | command: exit 1, collect: {format: tau}   | command: ./a, collect: {format: tau}       | edited
      true            | command: ./a, collect: {format: tau}      | command: ./a; exit, collect: {format: tau} | edited
      true            | mpi: ./a, ranks: 1                        | mpi: ./a, ranks: 1, launcher: echo         | edited
      true            | ranks: [1, 2], scaling: strong            | ranks: [1, 2]                              | gone
      true            | ranks: [1, 2], scaling: strong            | ranks: [1, 2], scaling: weak               | edited
      true            | ranks: [1, 2], scaling: weak              | ranks: [1, 2], scaling: weak               | harmless
      true            | ranks: [1, 2, 3, 4], predict: {ranks: 99} | ranks: [1, 2, 3, 4]                        | loosened
      true            | ranks: [1, 2, 3, 4], predict: {ranks: 99} | ranks: [1, 2, 3, 4], predict: {ranks: 98}  | loosened
      true            | ranks: [1, 2, 3, 4], predict: {ranks: 99} | ranks: [1, 2, 3, 4], predict: {ranks: 1e3} | harmless
      true            | command: $C, env: {C: ./a}                | command: $C, env: {C: echo}                | edited
      true            | command: $C, env: {C: ./a}                | command: $C, env: {C: ./a, N: 2}           | harmless
      true            | timeout: 1m                               | timeout: 2m                                | loosened
      true            | timeout: 2m                               | timeout: 1m                                | harmless
      true            |                                           | repetitions: 29                            | loosened
      false           |                                           | repetitions: 3                             | harmless
      false           |                                           | repetitions: 2                             | loosened
      true            |                                           | budget: 1m                                 | loosened
      true            | budget: 2m                                | budget: 1m                                 | loosened
      true            | budget: 1m                                | budget: 1m                                 | harmless
      true            | budget: 1m                                |                                            | harmless
      false           | budget: 2m                                | budget: 1m                                 | harmless
      """)
  void aLaunchMustFailWheneverItDid(boolean timed, String before, String now, String group)
      throws IOException {
    new LaunchChanges(Trial.of(folder, before).wanted(), Trial.of(folder, now).wanted(), own)
        .tell(timed);

    assertThat(groups()).isEqualTo(group);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # collectors before                          | now                                          | group
      {format: tau}                                | {format: tau}                                | harmless
      {format: tau}                                |                                              | gone
      {format: tau}                                | {format: probe}                              | gone
                                                   | {format: tau}                                | harmless
      {format: tau, files: a}                      | {format: tau, files: b}                      | edited
      {format: tau, files: a}, {format: tau, files: b} | {format: tau, files: a}                      | gone
      {format: regex, pattern: "(?<value>.)"}      | {format: regex, pattern: "(?<value>.)", optional: true} | loosened
      {format: regex, pattern: "(?<value>.)", optional: true} | {format: regex, pattern: "(?<value>.)"}      | harmless
      {format: probe, phases: true}                | {format: probe}                              | loosened
      {format: probe}                              | {format: probe, phases: true}                | harmless
      {format: probe}                              | {format: probe, compiler: cc}                | harmless
      {format: regex, pattern: "(?<value>.)"}      | {format: regex, pattern: "(?<value>.)", matches: first} | edited
      """)
  void anEditOfACollectorThatCannotBeTriedIsListed(String before, String now, String group)
      throws IOException {
    new CollectorChanges(null, null, own)
        .tell(
            withList("collect", before).wanted(),
            withList("collect", now).wanted(),
            CaseResult.unmeasured("s", Verdict.SKIPPED, "", null));

    assertThat(groups()).isEqualTo(group);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # the base's collector reads | today's reads from the base | and from today's code | group
      result 7                     | result 7                    | result 7              | harmless
      result 7                     | result 8                    | result 8              | edited
      result 7                     | result:other 7              | result 7              | gone
      result 7.00                  | result 7.000                | result 7              | harmless
      result 7.000                 | result 7.00                 | result 7              | edited
      result 1/7                   | result 2/7                  | result 7              | edited
      result 7                     | exact 7                     | exact 7               | loosened
      result 7                     | shown 7                     | shown 7               | gone
      shown 7                      | result 7                    | result 7              | harmless
      exact 7                      | gain 7                      | gain 7                | loosened
      exact 7                      | local 7                     | local 7               | loosened
      local 7                      | exact 7                     | exact 7               | harmless
      timed 7                      | simulated 7                 | simulated 7           | harmless
      calls 7/7                    | busiest 7/7                 | busiest 7/7           | edited
      field 7                      | field 7                     | field 7               | harmless
      field 7                      | field -7                    | field -7              | edited
      same 7                       | same 7                      | same 7                | harmless
      same 7                       | result 7                    | result 7              | gone
      # The tolerance for results is wider than that for counts.
      exact 7                      | result 7                    | result 7              | loosened
      exact:z 7                    | result:z 7                  | result:z 7            | loosened
      # Today's cannot read the base's output.
      result 7                     |                             | result 7              | harmless
      result 7                     |                             | exact 7               | gone
      simulated 7                  |                             | timed 7               | loosened
      result 7                     |                             | shown 7               | gone
      result 7                     |                             | result:other 7        | gone
      """)
  void aCollectorMustReadTheSameAndBeAsStrict(
      String before, String ofBase, String now, String group) throws IOException {
    Trial trial =
        withList(
            "tolerances",
            "{region: m*, kind: result, band: 1%}, {region: z, kind: result, absolute: 1}");

    new ReadingChanges(
            trial.judge(null, now),
            new ToleranceChanges(trial.criteria(), trial.criteria(), own),
            own)
        .tell(
            List.of(sampleOf(before)),
            List.of(Optional.ofNullable(ofBase).map(GateEditsTest::sampleOf)));

    assertThat(groups()).isEqualTo(group);
  }

  private static Sample sampleOf(String cell) {
    Metric metric = Cells.metric(cell);
    Sample.Reading reading =
        new Sample.Reading(
            metric.key(),
            metric.measure(),
            metric.value(),
            metric.resolution(),
            metric.overRanks(),
            metric.ranks(),
            null,
            Doubles.NONE,
            metric.byRank());
    return new Sample(
        metric.source(),
        false,
        0,
        List.of(reading),
        "",
        List.of(),
        List.of(),
        List.of(),
        metric.field().map(field -> Map.of(metric.key(), field)).orElse(Map.of()),
        FoundDefects.NONE,
        List.of(),
        Optional.empty());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # baseline before | now                    | groups
      exact 7           | exact 7                | harmless
      exact 7           | exact 8                | approved
                        | exact 7                | approved
      calls 7           | calls 7; calls:other 1 | approved
      result 1/9        | result 2/9             | approved
      memory 7          | memory 8               | harmless
      memory 7          |                        | harmless
      shown 7           | shown 8                | approved
      exact 7           |                        | gone
      timed 7           |                        | gone
      calls 7; exact 1  | exact 1                | gone
      result 7          | shown 7                | edited
      result 7.000      | result 7.00            | edited
      result 7.00       | result 7.000           | harmless
      exact 7           | bytes 7                | edited
      exact 7           | gain 8                 | approved, loosened
      exact 7           | local 8                | approved, loosened
      local 7           | exact 8                | approved
      result 7          | simulated 8            | approved, loosened
      """)
  void aBaselineMayMoveAndMayNotLoosenOrVanish(String before, String now, String groups)
      throws IOException {
    Trial trial = Trial.of(folder, null);

    new BaselineChanges(linesOf(trial.approve(before)), linesOf(trial.approve(now)), List.of(), own)
        .tell();

    assertThat(groups()).isEqualTo(groups);
  }

  @Test
  void aBaselineThatStopsListingEveryCallLosesTheGateOnNewOnes() throws IOException {
    StoredLines whole = linesOf(Trial.of(folder, null).approve("calls 7"));

    new BaselineChanges(whole, whole, List.of(), own).tell();
    assertThat(groups()).isEqualTo("harmless");

    new BaselineChanges(
            whole, new StoredLines(whole.metrics(), List.of(), Set.of()), List.of(), own)
        .tell();
    assertThat(groups()).isEqualTo("gone");
  }

  @Test
  void joinedShardsListWhatEachFound() {
    own.add(GateChange.Group.GONE, "the check");
    Changes other = new Changes();
    other.of(new CaseId("t", Map.of())).add(GateChange.Group.GONE, "the check");

    assertThat(
            Changes.joined(
                Stream.concat(other.list().stream(), changes.list().stream()), String::compareTo))
        .singleElement()
        .satisfies(change -> assertThat(change.cases()).containsExactly("s", "t"));
  }

  @Test
  void anAcceptedSlowdownIsListedOnlyByTheChangeThatAcceptsIt() {
    StoredLines accepted =
        new StoredLines(
            Map.of(), List.of(new Allowance(Cells.metric("timed 1").key(), "base", 1.5)), Set.of());

    new BaselineChanges(accepted, accepted, List.of(), own).tell();
    assertThat(groups()).isEqualTo("harmless");

    new BaselineChanges(StoredLines.NONE, accepted, List.of(), own).tell();
    assertThat(groups()).isEqualTo("approved");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      # metric | a gated timing
      timed 1  | true
      memory 1 | false
      exact 1  | false
      """)
  void aGatedTimingIsKnownFromTheRunOrTheBaseline(String metric, boolean timed) throws IOException {
    Trial trial = Trial.of(folder, null);
    StoredLines stored = linesOf(trial.approve(metric));

    assertThat(
            KnownMetric.of(trial.judge(null, metric), StoredLines.NONE, StoredLines.NONE)
                .get(0)
                .isGatedTiming())
        .isEqualTo(timed);
    assertThat(KnownMetric.of(List.of(), stored, stored).get(0).isGatedTiming()).isEqualTo(timed);
  }
}
