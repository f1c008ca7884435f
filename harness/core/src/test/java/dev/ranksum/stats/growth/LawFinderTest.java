package dev.ranksum.stats.growth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ranksum.stats.Doubles;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;

class LawFinderTest {
  private static final double[] CELLS = {200, 400, 800, 1600};
  private static final double[] UNEVEN = {1000, 3000, 10_000, 30_000};
  private static final double[] RANKS = {1, 2, 3, 4};

  private static Optional<Law> find(double[] sizes, double target, DoubleUnaryOperator count) {
    return new LawFinder(DoubleStream.of(sizes).mapToObj(Doubles::of).toList(), Doubles.of(target))
        .find(Doubles.of(DoubleStream.of(sizes).map(count).map(Math::rint)));
  }

  private static void predicts(double[] sizes, double target, DoubleUnaryOperator count) {
    Law law = find(sizes, target, count).orElseThrow();

    assertThat(law.value())
        .as(law.toString())
        .isCloseTo(count.applyAsDouble(target), withinPercentage(10));
  }

  private static double levels(double n) {
    return Long.SIZE - Long.numberOfLeadingZeros((long) n - 1);
  }

  @Property(seed = "1", tries = 200)
  void eachSmoothFactorIsFoundBesideAFixedCost(
      @ForAll Factor factor,
      @ForAll @IntRange(min = 1000, max = 100_000) int first,
      @ForAll @IntRange(max = 500) int fixed) {
    if (!factor.isStepwise() && factor.compareTo(Factor.ONE) > 0) {
      predicts(UNEVEN, 1e8, n -> fixed + first * factor.at(n) / factor.at(UNEVEN[0]));
    }
  }

  @Property(seed = "2", tries = 100)
  void aSmallSquareIsFoundBesideALinearAndAFixedCost(
      @ForAll @IntRange(min = 10_000, max = 100_000) int perCell,
      @ForAll @IntRange(max = 1_000_000) int fixed) {
    predicts(CELLS, 1e8, n -> fixed + perCell * n + n * (n - 1) / 2);
  }

  @Property(seed = "3", tries = 100)
  void anEdgeWithGhostCellsGrowsAsItsCube(
      @ForAll @IntRange(min = -2, max = 4) int ghosts,
      @ForAll @IntRange(min = 1, max = 500) int perCell) {
    predicts(new double[] {16, 24, 32, 48}, 1000, n -> perCell * Math.pow(n + ghosts, 3));
  }

  @Property(seed = "4", tries = 300)
  void jitterNeverMakesTheFirmBoundExceedAnotherPrediction(
      @ForAll Factor one, @ForAll Factor other, @ForAll long seed) {
    Random random = new Random(seed);
    double share = Math.pow(10, -4 * random.nextDouble());
    DoubleUnaryOperator exact =
        n -> 1e7 * (one.at(n) / one.at(1600) + share * other.at(n) / other.at(1600));
    DoubleUnaryOperator jittered =
        n -> exact.applyAsDouble(n) * (1 + 1e-4 * (2 * random.nextDouble() - 1));
    List<Law> laws =
        List.of(exact, jittered, jittered).stream()
            .flatMap(count -> find(CELLS, 1e8, count).stream())
            .toList();

    for (Law before : laws) {
      assertThat(laws).allMatch(now -> now.firm() <= 1.1 * before.value());
    }
  }

  @Property(seed = "5", tries = 300)
  void noiseOnALinearCountIsNotTakenForASteeperLaw(@ForAll long seed) {
    Random random = new Random(seed);
    double noise = Math.pow(10, -1.7 - 3 * random.nextDouble());

    Law law = find(CELLS, 1e8, n -> 1e4 * n * (1 + noise * random.nextDouble())).orElseThrow();

    assertThat(law.low()).isLessThan(1.1e12);
  }

  @Test
  void countsThatScatterRarelyGetALaw() {
    Random random = new Random(6);

    assertThat(
            IntStream.range(0, 200)
                .filter(
                    i -> find(CELLS, 1e8, n -> 1e4 * n * (0.5 + random.nextDouble())).isPresent()))
        .hasSizeLessThan(20);
    assertThat(find(UNEVEN, 1e8, n -> n < 30_000 ? 0 : 37)).isEmpty();
  }

  @Test
  void stepsAreFollowedWhereTheSizesShowThem() {
    predicts(UNEVEN, 1e8, n -> 8 * Math.pow(2, levels(n)));
    predicts(UNEVEN, 1e8, n -> 3 + levels(n));
    predicts(new double[] {2, 3, 5, 8}, 10_000, p -> 20 * p * levels(p));
    assertThat(find(CELLS, 7e7, n -> 8 * n).orElseThrow().low())
        .isCloseTo(56e7, withinPercentage(1));
  }

  @Test
  void fewRanksTellNeighboursFromAllPairs() {
    predicts(RANKS, 10_000, p -> 20 * (p - 1));
    predicts(RANKS, 10_000, p -> 10 * p * (p - 1));
    predicts(RANKS, 10_000, p -> p == 1 ? 0 : 40 * p);
    predicts(RANKS, 100_000, p -> 8e6 + 512 * p);
    predicts(RANKS, 10_000, p -> 12e6 / p + 500);
  }

  @Test
  void twoAxesTellASumFromAProduct() {
    List<Doubles> sizes =
        DoubleStream.of(CELLS)
            .boxed()
            .flatMap(n -> DoubleStream.of(RANKS).mapToObj(p -> Doubles.of(n, p)))
            .toList();
    for (DoubleBinaryOperator count :
        List.<DoubleBinaryOperator>of(
            (n, p) -> 7 * n + 300 * p,
            (n, p) -> 7 * n * p,
            (n, p) -> 12 * n * n / p + 5 * n,
            (n, p) -> p == 1 ? 0 : 16 * n * p,
            (n, p) -> 40 * p * p)) {
      Law law =
          new LawFinder(sizes, Doubles.of(1e8, 1e4))
              .find(
                  Doubles.of(
                      sizes.stream().mapToDouble(s -> count.applyAsDouble(s.get(0), s.get(1)))))
              .orElseThrow();

      assertThat(law.value()).isCloseTo(count.applyAsDouble(1e8, 1e4), withinPercentage(1));
    }
  }
}
