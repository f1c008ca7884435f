package dev.ranksum.profile.format;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;
import static org.assertj.core.api.Assertions.within;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.testing.Rows;
import dev.ranksum.text.Words;
import java.io.IOException;
import java.util.Map;
import java.util.Random;
import java.util.function.UnaryOperator;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class ReaderPropertiesTest {
  @Provide
  Arbitrary<Written> outputs() {
    return Combinators.combine(Arbitraries.of(Written.ALL), Arbitraries.longs())
        .as((writer, seed) -> writer.apply(new Random(seed)));
  }

  private static void assertExpectedValues(Written written, Rows rows) {
    written
        .expected()
        .forEach(
            (key, value) ->
                assertThat(rows.get(key))
                    .as(key)
                    .isCloseTo(value, within(1e-12 * Math.abs(value))));
  }

  /**
   * Every row that is read is in the whole file, with the same value, unless a note names its
   * region.
   *
   * @param mendRegion gives a region the name that it has in the whole file
   */
  private static void assertRightOrRefused(
      Written written, String harmed, UnaryOperator<String> mendRegion) throws IOException {
    Map<String, Double> whole = Rows.of(written.text()).values;
    try {
      Rows rows = Rows.of(harmed, "format=" + written.format());
      rows.values.forEach(
          (key, value) -> {
            String region = key.substring(0, key.indexOf('|'));
            String wholeKey = mendRegion.apply(region) + key.substring(region.length());
            boolean told =
                rows.notes.stream().anyMatch(note -> note.contains(Words.quoted(region)));
            if (whole.containsKey(wholeKey) || !told) {
              assertThat(whole).as(harmed).containsEntry(wholeKey, value);
            }
          });
    } catch (CaseFailure refusal) {
      assertThat(refusal).hasMessageContaining(".txt:");
    }
  }

  @Property(seed = "1", tries = 400)
  void whatIsWrittenIsRecognisedAndReadBack(@ForAll("outputs") Written written) throws IOException {
    assertExpectedValues(written, Rows.of(written.text()));
  }

  @Property(seed = "2", tries = 400)
  void chatterLineEndsAndColoursDoNotMatter(
      @ForAll("outputs") Written written,
      @ForAll boolean windows,
      @ForAll boolean coloured,
      @ForAll boolean chatter)
      throws IOException {
    String text =
        coloured
            ? written.text().replaceAll("(?m)^(.+)$", "\u001b[32m$1\u001b[0m")
            : written.text();
    String around =
        chatter && !written.format().equals("ti")
            ? "srun: job 4711 queued and waiting for resources\n[node1:123] WARNING: no fabric\n"
            : "";
    text = around + text + "\n" + around;
    assertExpectedValues(written, Rows.of(windows ? "\uFEFF" + text.replace("\n", "\r\n") : text));
  }

  @Property(seed = "5", tries = 200)
  void outputFromAWebPageGivesTheSameValues(@ForAll("outputs") Written written) throws IOException {
    assertExpectedValues(written, Rows.of(written.text().replace(' ', '\u00a0')));
  }

  @Property(seed = "3", tries = 2500)
  void aFileThatIsCutGivesRightValuesOrAnError(
      @ForAll("outputs") Written written, @ForAll long place) throws IOException {
    assertRightOrRefused(
        written,
        written.text().substring(0, new Random(place).nextInt(written.text().length())),
        UnaryOperator.identity());
  }

  @Property(seed = "4", tries = 2500)
  void aDamagedByteGivesRightValuesOrAnError(@ForAll("outputs") Written written, @ForAll long place)
      throws IOException {
    StringBuilder text = new StringBuilder(written.text());
    int at = new Random(place).nextInt(text.length());
    boolean inName =
        !Character.isDigit(text.charAt(at))
            || text.substring(Math.max(0, at - 1), at + 2).contains("/");
    text.setCharAt(at, '\uFFFD');
    // No reader can know that a name is not the one that was meant. Its values move to that name,
    // and nothing may crash.
    if (inName) {
      assertThat(catchThrowable(() -> Rows.of(text.toString(), "format=" + written.format())))
          .matches(error -> error == null || error instanceof CaseFailure);
    } else {
      // A timer's name holds digits too, and keeps a source location that is damaged.
      assertRightOrRefused(
          written,
          text.toString(),
          region ->
              region
                  .replaceFirst(" \\[.*\uFFFD.*]$", "")
                  .replace('\uFFFD', written.text().charAt(at)));
    }
  }
}
