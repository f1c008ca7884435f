package dev.ranksum.explain.path;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.explain.Explanation;
import dev.ranksum.model.code.Breakdown;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.Counting;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.metric.Role;
import dev.ranksum.model.path.CriticalPath;
import dev.ranksum.model.path.PathShare;
import dev.ranksum.model.path.PathShare.Use;
import dev.ranksum.model.result.Checked;
import dev.ranksum.model.result.Finding;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Standard;
import dev.ranksum.model.result.Values;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.stats.Doubles;
import dev.ranksum.verdict.Verdicts;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

class PathStoryTest {
  private static final CriticalPath BEFORE = team(400, 1, in(Use.PARALLEL, "", 100, 4));

  private static PathShare in(Use use, String what, double value, int threads) {
    return new PathShare(
        use, what, "relax", new PathShare.Line("m", "src/relax.c", 7, true), value, threads);
  }

  private static CriticalPath team(double work, double serialisation, PathShare... shares) {
    return new CriticalPath(
        work, 1, 4, 0, new CriticalPath.Efficiency(1, serialisation, 1), List.of(shares), null);
  }

  private static MetricResult metric(
      Role role, double before, double now, CriticalPath path, Verdict verdict) {
    Optional<String> none = Optional.empty();
    return new MetricResult(
        new MetricKey("application", Labels.NONE, role.toString(), Reduce.SUM),
        role,
        new Counting(0.02, path == null),
        new Standard(
            Measure.CALLS.definition("work"),
            Optional.empty(),
            Standard.Gated.YES,
            new Band(0.02, 0),
            0),
        new Values.Compared(
            new Values.Before(
                before,
                Doubles.NONE,
                null,
                Breakdown.NONE.along(path == null ? null : BEFORE),
                none,
                Optional.empty()),
            new Values.Now(
                now,
                Doubles.of(now),
                null,
                Breakdown.NONE.along(path),
                Optional.empty(),
                Optional.empty()),
            Optional.empty()),
        verdict,
        Checked.NOT,
        List.of());
  }

  private static Explanation told(double instructions, Verdict ofWork, CriticalPath now) {
    Verdict ofPath = now.length() > 102 ? Verdict.REGRESSED : Verdict.PASSED;
    List<MetricResult> metrics =
        List.of(
            metric(Role.CRITICAL_PATH, 100, now.length(), now, ofPath),
            metric(Role.INSTRUCTIONS, 400, instructions, null, ofWork));
    return Explanation.of(Verdicts.ofCase(metrics), metrics, List.of());
  }

  @Test
  void aQueueAndALostRegionAreToldWithTheirPlaces() {
    CriticalPath queued =
        team(400, 0.5, in(Use.PARALLEL, "", 100, 4), in(Use.QUEUE, "critical section", 98, 0));
    CriticalPath serial = team(400, 1, new PathShare(Use.SERIAL, "", "", null, 400, 0));

    assertThat(told(400, Verdict.PASSED, queued).message())
        .isEqualTo(
            "critical path +98 %, with the same work: the threads queue at the critical section at relax.c:7");
    assertThat(told(400, Verdict.PASSED, serial).message())
        .endsWith("relax now runs on 1 thread of 4");
  }

  @Test
  void moreWorkIsToldOnceAndHeavierWorkByThePath() {
    CriticalPath longer = team(600, 1, in(Use.PARALLEL, "", 150, 4));

    assertThat(told(600, Verdict.REGRESSED, longer).findings())
        .extracting(Finding::text)
        .singleElement()
        .asString()
        .startsWith("application instructions");
    assertThat(told(400, Verdict.PASSED, longer).message()).contains("divisions or square roots");
  }

  @Test
  void lessWorkOnALongerPathIsNoImprovement() {
    Explanation slower = told(300, Verdict.IMPROVED, team(300, 1, in(Use.PARALLEL, "", 101, 4)));
    Explanation same = told(300, Verdict.IMPROVED, team(300, 1, in(Use.PARALLEL, "", 100, 4)));

    assertThat(slower.verdict()).isEqualTo(Verdict.PASSED);
    assertThat(slower.message()).contains("its critical path rose");
    assertThat(same.verdict()).isEqualTo(Verdict.IMPROVED);
  }
}
