package dev.ranksum.verdict;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class BisectCalibrationTest {
  @Test
  void aStepOfTwentyPercentAmongSixtyFourCommitsIsFoundOnRecordedNoise() {
    BisectCalibration.Rates rates = BisectCalibration.rates(Calibration.recorded(), true, 1.2, 180);
    assertThat(rates.found()).isGreaterThanOrEqualTo(0.95);
    assertThat(rates.wrong()).isZero();
  }
}
