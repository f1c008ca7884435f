package dev.ranksum.verdict.rule;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.Defaults;
import dev.ranksum.model.metric.Band;
import dev.ranksum.model.metric.ByRank;
import dev.ranksum.model.metric.Digits;
import dev.ranksum.model.metric.EachRank;
import dev.ranksum.model.result.Reason;
import dev.ranksum.stats.Doubles;
import dev.ranksum.text.Numbers;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import net.jqwik.api.Assume;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RankTestTest {
  private static final Band USUAL = new Band(Defaults.RESULT_BAND, 0);

  private static BigDecimal printed(double value, int digits) {
    return new BigDecimal(String.format(Locale.ROOT, "%." + (digits - 1) + "e", value));
  }

  private static Leeway leeway(BigDecimal one, BigDecimal other) {
    return new Leeway(
        USUAL,
        Digits.of(one.doubleValue(), one.ulp().doubleValue())
            .and(Digits.of(other.doubleValue(), other.ulp().doubleValue())));
  }

  private static double anySize(Random random) {
    return Math.copySign(Math.pow(10, random.nextDouble(-30, 30)), random.nextGaussian());
  }

  @Property(seed = "1")
  void roundingNoiseInALongOutputPasses(
      @ForAll long seed, @ForAll @IntRange(min = 12, max = 17) int digits) {
    Random random = new Random(seed);
    double value = anySize(random);
    BigDecimal before = printed(value, digits);
    BigDecimal now = printed(value * (1 + random.nextDouble(-1e-13, 1e-13)), digits);
    // Whole numbers are held exactly.
    Assume.that(!Numbers.isWhole(before.doubleValue()));
    assertThat(leeway(before, now).covers(before.doubleValue(), now.doubleValue())).isTrue();
  }

  @Property(seed = "2")
  void aStepOfAShortOutputIsAChange(
      @ForAll long seed, @ForAll @IntRange(min = 2, max = 10) int digits) {
    BigDecimal before = printed(anySize(new Random(seed)), digits);
    BigDecimal now = before.add(before.ulp());
    assertThat(leeway(before, now).covers(before.doubleValue(), now.doubleValue())).isFalse();
  }

  @Property(seed = "3", tries = 200)
  void oneWrongValueInAnyLaunchIsFound(@ForAll long seed) {
    Random random = new Random(seed);
    double[] values = random.doubles(random.nextInt(1, 700), -5, 5).toArray();
    EachRank right = new EachRank(Doubles.NONE, Doubles.NONE, Doubles.of(values));
    int rank = random.nextInt(values.length);
    values[rank] *= random.nextBoolean() ? 1.000001 : 0.999999;
    List<ByRank> launches =
        new ArrayList<>(Collections.nCopies(random.nextInt(1, 20), ByRank.of(right, Digits.NONE)));
    RankTest test = new RankTest(new Leeway(USUAL, Digits.NONE));
    assertThat(test.worstOf(right, launches.stream().reduce(ByRank::and).orElseThrow())).isEmpty();

    launches.add(
        random.nextInt(launches.size() + 1),
        ByRank.of(new EachRank(Doubles.NONE, Doubles.NONE, Doubles.of(values)), Digits.NONE));
    assertThat(test.worstOf(right, launches.stream().reduce(ByRank::and).orElseThrow()))
        .contains(
            new Reason.MovedOnRank("rank " + rank, right.values().get(rank), values[rank], 0));
  }
}
