package dev.ranksum.input;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class NumeralsTest {
  @Property(seed = "1")
  void aDoubleComesBackToTheBit(@ForAll long seed) {
    double value = Double.longBitsToDouble(new Random(seed).nextLong());
    String printed = String.format(Locale.ROOT, "%.17E", value);
    for (String text :
        List.of(
            Double.toString(value),
            printed,
            printed.replace('E', 'D'),
            printed.replaceFirst("E(?=.\\d{3})", ""))) {
      assertThat(Numerals.parse(text)).as(text).isEqualTo(OptionalDouble.of(value));
    }
  }

  @Property(seed = "2", tries = 2000)
  void theFastPathReadsWhatPrintedDoes(@ForAll long seed) {
    Random random = new Random(seed);
    String text =
        random
            .ints(random.nextInt(6), 0, 12)
            .mapToObj(i -> "0129.+-eDfx_".substring(i, i + 1))
            .collect(joining());
    Optional<Double> expected =
        Printed.tryParse(text)
            .map(printed -> printed.number().doubleValue())
            .filter(Double::isFinite);
    assertThat(Numerals.parse(text).stream().mapToObj(value -> value + 0.0).findFirst())
        .as(text)
        .isEqualTo(expected.map(value -> value + 0.0));
  }

  @ParameterizedTest
  @CsvSource({
    "0.1000-100, 1e-101",
    "1.0D+00, 1",
    "-.5, -0.5",
    "-nan, NaN",
    "NaNQ, NaN",
    "-nan(ind), NaN",
    "1.#QNAN, NaN",
    "-1.#IND00, NaN",
    "+Infinity, Infinity",
    "-inf, -Infinity",
    "1.#INF, Infinity"
  })
  void readsWhatCompilersPrint(String text, double value) {
    assertThat(Numerals.parse(text)).isEqualTo(OptionalDouble.of(value));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "-", "1e", "1e999", "1.5f", "0x10", "1.0-2.0", "12-100", "*****", "info"})
  void readsNothingElse(String text) {
    assertThat(Numerals.parse(text)).isEmpty();
  }
}
