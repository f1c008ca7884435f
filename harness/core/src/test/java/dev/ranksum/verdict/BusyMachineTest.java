package dev.ranksum.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.explain.Cautions;
import dev.ranksum.explain.Notes;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Measure;
import dev.ranksum.model.metric.Measured;
import dev.ranksum.model.metric.Metric;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.model.result.MetricResult;
import dev.ranksum.model.result.Reason;
import dev.ranksum.model.result.Verdict;
import dev.ranksum.model.sample.Disturbance;
import dev.ranksum.model.sample.Sampled;
import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.DoubleFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The load is stated, since a real one cannot be had on demand. */
class BusyMachineTest {
  private static final Disturbance CROWDED =
      new Disturbance(Disturbance.Cause.OTHER_PROCESSES, 0.5);
  private static final double[] BEFORE = new Random(1).doubles(10, 0.99, 1.01).toArray();
  private static final double[] AFTER = new Random(2).doubles(10, 0.99, 1.01).toArray();

  private static Sampled slowerBy(double factor) {
    return Sampled.of(Timings.measured(Timings.times(AFTER, factor), 10));
  }

  private static MetricResult onBusyMachine(Approved approved, double factor) {
    return onBusyMachine(approved, slowerBy(factor));
  }

  private static MetricResult onBusyMachine(Approved approved, Sampled sampled) {
    return new Evidence(
            sampled, approved, Timings.criteria(0.01).atLook(1, false, Optional.of(CROWDED)))
        .verdicts()
        .get(0);
  }

  private static Approved stored() {
    return Approved.of(Timings.measured(BEFORE, 10));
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
  void aTimingThatHoldsDespiteTheLoadHasPassedAndIsMarked() {
    MetricResult result = onBusyMachine(stored(), 1);
    assertThat(result.verdict()).isEqualTo(Verdict.PASSED);
    assertThat(result.reasons()).containsExactly(new Reason.TakenWhileBusy(CROWDED));
  }

  private static Sampled besideBase(double baseFactor, double factor) {
    return slowerBy(factor).beside("base", Timings.measured(Timings.times(BEFORE, baseFactor), 10));
  }

  @Test
  void theEvidenceOfPairsStands() {
    assertThat(onBusyMachine(Approved.NOTHING, besideBase(1, 3)).verdict())
        .isEqualTo(Verdict.REGRESSED);
  }

  @Test
  void loadCanExplainThatBothSidesAreSlower() {
    MetricResult result = onBusyMachine(stored(), besideBase(3, 3));
    assertThat(result.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    assertThat(result.reasons())
        .containsExactly(new Reason.BothSlower(false), new Reason.TakenWhileBusy(CROWDED));
  }

  @Test
  void aSuspectedSlowdownGoesToConfirmation() {
    assertThat(onBusyMachine(stored(), 1.8)).matches(Rerun.Purpose.CONFIRM::isOpen);
  }

  @ParameterizedTest
  @CsvSource({
    "peak_memory, B, regressed",
    "used, B, regressed",
    "max_rss, '', regressed",
    "memory_time, s, inconclusive",
    "memcpy, '', inconclusive"
  })
  void memoryIsJudgedWhateverTheLoad(String name, String unit, String verdict) {
    DoubleFunction<Measured> measured =
        factor ->
            new Measured(
                10,
                List.of(
                    new Metric(
                        new MetricKey("application", Labels.NONE, name, Reduce.MAX),
                        Measure.cost(name, unit),
                        "regex",
                        Doubles.of(Timings.times(BEFORE, factor)),
                        0,
                        false,
                        null)),
                Set.of(),
                Map.of());
    assertThat(
            onBusyMachine(Approved.of(measured.apply(1)), Sampled.of(measured.apply(20))).verdict())
        .hasToString(verdict);
  }

  @Test
  void aNewTimingSaysThatItWasDisturbed() {
    assertThat(Cautions.of(List.of(onBusyMachine(Approved.NOTHING, 1)), metric -> false))
        .singleElement()
        .asString()
        .startsWith("its first timings were taken while the machine was busy");
  }
}
