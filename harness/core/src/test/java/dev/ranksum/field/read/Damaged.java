package dev.ranksum.field.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.field.array.FieldFile;
import dev.ranksum.field.array.FieldReader;
import dev.ranksum.field.array.Member;
import dev.ranksum.field.array.Variable;
import dev.ranksum.model.CaseFailure;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.Stream;

/**
 * Seeded damage to a sound file. Whatever fails must be a {@link CaseFailure} with the file's name.
 */
record Damaged(Path sound, FieldReader reader) {
  private static final int TRIES = 150;

  void check() throws IOException {
    byte[] bytes = Files.readAllBytes(sound);
    long refusedAnyway = failures(bytes, "no damage");
    Random random = new Random(1);
    for (int i = 0; i < TRIES / 5; i++) {
      // The last 3 bytes may be padding.
      int length = bytes.length - 4 - (i == 0 ? 0 : random.nextInt(bytes.length - 4));
      assertThat(failures(Arrays.copyOf(bytes, length), "cut to " + length))
          .as("cut to " + length)
          .isGreaterThan(refusedAnyway);
    }
    for (int i = 0; i < TRIES; i++) {
      // Most structure is near the start.
      int at = random.nextInt(Math.min(bytes.length, 128 << random.nextInt(10)) - 8);
      byte[] flipped = bytes.clone();
      flipped[at] ^= (byte) (1 << random.nextInt(8));
      failures(flipped, "a bit flipped at " + at);
      byte[] absurd = bytes.clone();
      Arrays.fill(
          absurd,
          at & ~3,
          (at & ~3) + 1 + random.nextInt(8),
          (byte) (random.nextBoolean() ? 0x7f : 0xff));
      failures(absurd, "an absurd number at " + at);
    }
  }

  private long failures(byte[] bytes, String damage) throws IOException {
    Path path = Files.write(sound.resolveSibling("damaged"), bytes);
    try (FieldFile file = reader.open(Member.at(path))) {
      return Stream.concat(file.variables().stream(), file.attributes().stream())
          .filter(variable -> fails(variable, damage))
          .count();
    } catch (RuntimeException e) {
      assertThat(e).as(damage).isInstanceOf(CaseFailure.class).hasMessageStartingWith(path + ": ");
      return Long.MAX_VALUE;
    }
  }

  private boolean fails(Variable variable, String damage) {
    try {
      assertThat(variable.dimensions()).as(damage).allMatch(axis -> axis.size() >= 0);
      Written.read(variable, Written.corner(variable, 0));
      Written.read(variable, Written.corner(variable, 1));
      return false;
    } catch (CaseFailure e) {
      assertThat(e).as(damage).hasMessageStartingWith(sound.resolveSibling("damaged") + ": ");
      return true;
    }
  }
}
