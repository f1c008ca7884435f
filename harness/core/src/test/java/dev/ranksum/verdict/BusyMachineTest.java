package dev.ranksum.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.explain.Notes;
import dev.ranksum.model.baseline.Baseline;
import dev.ranksum.model.metric.Disturbance;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import java.util.Optional;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** The load is stated, since a real one cannot be had on demand. */
class BusyMachineTest {
  private static final Disturbance CROWDED =
      new Disturbance(Disturbance.Cause.OTHER_PROCESSES, 0.5);
  private static final double[] BEFORE = new Random(1).doubles(10, 0.99, 1.01).toArray();
  private static final double[] AFTER = new Random(2).doubles(10, 0.99, 1.01).toArray();

  private static MetricResult onBusyMachine(Baseline baseline, double factor) {
    Criteria busy = Timings.criteria(0.01).atLook(1, false, Optional.of(CROWDED));
    return Judge.judge(Timings.measured(Timings.times(AFTER, factor), 10), baseline, busy).get(0);
  }

  private static Baseline stored() {
    return Baseline.of(Judge.asBaseline(Timings.measured(BEFORE, 10), Timings.criteria(0.01)));
  }

  @Test
  void aSlowdownAgainstAStoredBaselineIsInconclusiveAndNamesTheLoad() {
    MetricResult result = onBusyMachine(stored(), 1.8);
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reasons()).containsExactly(new Reason.TooBusyToJudge(CROWDED));
    assertThat(Notes.of(result))
        .contains(
            "the machine was busy: other processes used 50 % of its CPUs; run again when it is quiet");
  }

  @Test
  void aTimingThatHoldsDespiteTheLoadHasPassed() {
    assertThat(onBusyMachine(stored(), 1).verdict()).isEqualTo(Verdict.PASSED);
  }

  @Test
  void aNewTimingSaysThatItWasDisturbed() {
    assertThat(onBusyMachine(Baseline.NONE, 1).reasons())
        .containsExactly(new Reason.TakenWhileBusy(CROWDED));
  }
}
