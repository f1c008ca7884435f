package dev.ranksum.derive.growth;

import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.ranksum.model.code.CodeSite;
import dev.ranksum.model.code.Forecast;
import dev.ranksum.model.spec.Prediction;
import dev.ranksum.stats.Doubles;
import dev.ranksum.stats.growth.Factor;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ExtrapolationTest {
  private static final Doubles SIZES = Doubles.of(200, 400, 800, 1600);

  private final Extrapolation extrapolation =
      new Extrapolation(
          new Prediction(List.of("cells"), Doubles.of(1e8), Doubles.of(1600), 4),
          SIZES.stream().mapToObj(Doubles::of).toList());

  private static List<Map<CodeSite, Double>> lines(Map<String, DoubleUnaryOperator> functions) {
    return SIZES.stream()
        .mapToObj(
            n ->
                functions.keySet().stream()
                    .collect(
                        toMap(
                            name -> new CodeSite(name, name + ".c", 1, true),
                            name -> Math.rint(functions.get(name).applyAsDouble(n)))))
        .toList();
  }

  private static double uneven(double n) {
    return n == 400 ? 3 : n == 800 ? 0.7 : 1;
  }

  private static Doubles totals(List<Map<CodeSite, Double>> lines) {
    return Doubles.of(
        lines.stream().mapToDouble(one -> one.values().stream().mapToDouble(x -> x).sum()));
  }

  private Forecast of(Map<String, DoubleUnaryOperator> functions) {
    return extrapolation.ofSum(totals(lines(functions)), lines(functions));
  }

  @Test
  void aSquareFarBelowTheJitterOfTheWholeIsFirm() {
    Forecast forecast = of(Map.of("solve", n -> 1e5 * n, "twins", n -> n * n / 400));

    assertThat(forecast.firm()).isCloseTo(1e13 + 1e16 / 400, withinPercentage(2));
    assertThat(forecast.drivers().get(0).site().function()).isEqualTo("twins");
  }

  @Test
  void aSmallPartWithoutALawIsCarriedAndALargeOneEndsTheClaim() {
    assertThat(of(Map.of("solve", n -> 1e5 * n, "refine", n -> 2e3 * n * uneven(n))).value())
        .isCloseTo(1.02e13, withinPercentage(1));

    Forecast none = of(Map.of("solve", n -> 1e5 * n, "refine", n -> 5e4 * n * uneven(n)));
    assertThat(none.terms()).isEmpty();
    assertThat(none.drivers().get(0).site().function()).isEqualTo("refine");
  }

  @Test
  void aSmallPartThatOutgrowsTheRestWithoutALawEndsTheClaim() {
    assertThat(of(Map.of("solve", n -> 1e5 * n, "search", n -> n < 800 ? 0 : n * n / 4)).terms())
        .isEmpty();
  }

  /** Forecasts of a heavy loop beside a line whose counts are off by up to a share. */
  private List<Forecast> blurred(double noise, DoubleUnaryOperator line) {
    Random random = new Random(1);
    return IntStream.range(0, 200)
        .mapToObj(
            unused ->
                lines(
                    Map.of(
                        "solve",
                        n -> 1e4 * n,
                        "line",
                        n -> line.applyAsDouble(n) * (1 + noise * (2 * random.nextDouble() - 1)))))
        .map(lines -> extrapolation.ofSum(totals(lines), lines))
        .toList();
  }

  @Test
  void aRoughSquareBesideOtherCostsOfItsLineIsFound() {
    List<Forecast> all = blurred(0.015, n -> 2 * n * Math.log(n) + n * n / 50);

    assertThat(all).allMatch(one -> one.value() + one.suspected() > 5e12);
    assertThat(all)
        .filteredOn(one -> one.drivers().get(0).law().equals(List.of(Factor.SQUARE)))
        .hasSizeGreaterThan(180);
  }

  @Test
  void aSquareThatIsTooFaintToClaimIsSuspected() {
    assertThat(blurred(0.002, n -> 60 * n + n * n / 100))
        .filteredOn(one -> one.value() + one.suspected() > 5e13)
        .hasSizeGreaterThan(180);
  }

  @Test
  void noiseIsSeldomTakenForASteeperPower() {
    for (double noise : new double[] {0.003, 0.03, 0.1, 0.3}) {
      for (DoubleUnaryOperator line :
          List.<DoubleUnaryOperator>of(n -> 60 * n, n -> 8 * n * Math.log(n), n -> 3e4 + 20 * n)) {
        assertThat(blurred(noise, line))
            .filteredOn(one -> one.value() + one.suspected() > 1.1e12)
            .hasSizeLessThan(12);
      }
    }
  }

  @Test
  void aPartOutgrowsNothingByRisingBesideALargeFixedCost() {
    Forecast forecast =
        of(
            Map.of(
                "read",
                n -> 1e10,
                "solve",
                n -> 1e5 * n,
                "bin",
                n -> 1e4 * n * (n == 400 ? 1.3 : 1)));

    assertThat(forecast.value()).isCloseTo(1.1e13, withinPercentage(2));
  }

  @Test
  void aFixedCostOrAFactorKeepsTheShapeAndASquareDoesNot() {
    Forecast before = of(Map.of("solve", n -> 1e5 * n));

    assertThat(of(Map.of("solve", n -> 1e5 * n + 6e4)).hasShapeOf(before)).isTrue();
    assertThat(of(Map.of("solve", n -> 1.003e5 * n)).hasShapeOf(before)).isTrue();
    assertThat(of(Map.of("solve", n -> 1e5 * n + n * n / 10)).hasShapeOf(before)).isFalse();
  }

  @Test
  void aCaseWithoutItsLinesLeavesTheWhole() {
    List<Map<CodeSite, Double>> lines = lines(Map.of("solve", n -> 1e5 * n, "read", n -> 5e6));

    Forecast forecast =
        extrapolation.ofSum(
            totals(lines), List.of(lines.get(0), lines.get(1), Map.of(), lines.get(3)));

    assertThat(forecast.value()).isCloseTo(1e13, withinPercentage(1));
  }

  @Test
  void theBusiestRankIsExplainedByTheLineThatRisesAsItDoes() {
    List<Map<CodeSite, Double>> lines =
        lines(Map.of("field", n -> 1e5 * n, "owners", n -> 512 * n));

    Forecast forecast =
        extrapolation.ofBusiest(
            Doubles.of(DoubleStream.of(SIZES.toArray()).map(n -> 1e5 + 512 * n)),
            totals(lines),
            lines);

    assertThat(forecast.drivers().get(0).site().function()).isEqualTo("owners");
  }
}
