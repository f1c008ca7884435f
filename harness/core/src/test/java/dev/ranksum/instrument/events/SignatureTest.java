package dev.ranksum.instrument.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.instrument.events.Signature.Data;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class SignatureTest {
  private static final Signature INT = new Signature("MPI_INT", 4, List.of());
  private static final Signature FLOAT = new Signature("MPI_FLOAT", 4, List.of());

  /** With a letter for each basic element. */
  private record Spelt(Data data, String letters) {}

  private static Spelt random(Random random, int depth) {
    int count = random.nextInt(4);
    if (depth == 0) {
      boolean isInt = random.nextInt(4) > 0;
      return new Spelt(new Data(count, isInt ? INT : FLOAT), (isInt ? "i" : "f").repeat(count));
    }
    List<Data> parts = new ArrayList<>();
    StringBuilder letters = new StringBuilder();
    for (int i = random.nextInt(3); i >= 0; i--) {
      Spelt part = random(random, random.nextInt(depth));
      parts.add(part.data);
      letters.append(part.letters);
    }
    return new Spelt(
        new Data(count, new Signature("", 4L * letters.length(), parts)),
        letters.toString().repeat(count));
  }

  @Property(seed = "1")
  void aPrefixIsOneOfTheBasicElementsHoweverTheyAreNested(@ForAll long seed) {
    Random random = new Random(seed);
    Spelt sent = random(random, random.nextInt(3));
    Spelt room = random(random, 3);
    assertThat(sent.data.isPrefixOf(room.data)).isEqualTo(room.letters.startsWith(sent.letters));
  }

  @Test
  void aTrillionElementsAreComparedWithoutBeingSpeltOut() {
    Signature pair = new Signature("", 8, List.of(new Data(1, INT), new Data(1, FLOAT)));
    Signature swapped = new Signature("", 8, List.of(new Data(1, FLOAT), new Data(1, INT)));
    long many = 1L << 39;
    Signature shifted =
        new Signature("", 8 * many + 4, List.of(new Data(1, INT), new Data(many, swapped)));
    assertThat(new Data(many, pair).isPrefixOf(new Data(1, shifted))).isTrue();
    assertThat(new Data(many, swapped).isPrefixOf(new Data(1, shifted))).isFalse();
    assertThat(new Data(2, pair)).hasToString("2 (1 MPI_INT, 1 MPI_FLOAT)");
  }
}
