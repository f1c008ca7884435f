package dev.ranksum.text;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Locale;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.regex.Pattern;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.From;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TextTest {
  @Property(seed = "1")
  void aLiteralGlobMatchesItsNameAndNoLongerOne(
      @ForAll @Chars({'a', '*', '?', '\\', '-', '['}) String name) {
    assertThat(new Glob(Glob.literal(name)).matches(name)).isTrue();
    assertThat(new Glob(Glob.literal(name)).matches(name + "a")).isFalse();
  }

  @Provide
  Arbitrary<String> awkward() {
    return Arbitraries.strings().withChars("aA1.[]=,/*? -").ofMaxLength(7);
  }

  @Property(seed = "1", tries = 3000)
  void aGlobMatchesAsItsRegularExpressionDoes(
      @ForAll("awkward") String glob, @ForAll("awkward") String text) {
    String regex =
        glob.chars()
            .mapToObj(c -> c == '*' ? ".*" : c == '?' ? "." : Pattern.quote(Character.toString(c)))
            .collect(joining());
    assertThat(new Glob(glob).matches(text)).isEqualTo(text.matches(regex));
  }

  @Property(seed = "2")
  void fileNamesAreHarmlessAndDistinct(@ForAll Set<@From("awkward") String> ids) {
    assertThat(ids.stream().map(id -> FileName.of(id).toLowerCase(Locale.ROOT)))
        .doesNotHaveDuplicates()
        .allMatch(name -> name.matches("[^./ -][^/ ]*") && !name.contains(".."));
  }

  @Property(seed = "3")
  void exactNumbersReadBack(@ForAll long bits) {
    double value = Double.longBitsToDouble(new SplittableRandom(bits).nextLong());
    assertThat(Double.valueOf(Numbers.exact(value))).isEqualTo(Double.valueOf(value));
  }

  @Property(seed = "4")
  void naturalOrderSortsNumbersByValue(
      @ForAll @IntRange(min = 0) int one, @ForAll @IntRange(min = 0) int other) {
    assertThat(Integer.signum(NaturalOrder.compare("size=" + one + "x", "size=" + other + "x")))
        .isEqualTo(Integer.compare(one, other));
  }

  @ParameterizedTest
  @CsvSource({
    "0.00124,s,1.24 ms",
    "0.9996,s,1 s",
    "1234.5,s,1230 s",
    "3.1e9,B/s,3.1 GB/s",
    "400,count,400",
    "123456789,count,123456789",
    "1.5e-9,'',1.5e-9",
    "-76.4,eV,-76.4 eV"
  })
  void quantitiesAreForPeople(double value, String unit, String text) {
    assertThat(Numbers.quantity(value, unit)).isEqualTo(text);
  }
}
