package dev.ranksum.input;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinesTest {
  @TempDir Path folder;

  private Lines open(String text) throws IOException {
    return new Lines(new Source(Files.writeString(folder.resolve("out"), text), "out"));
  }

  @Test
  void aCharacterThatSpansTwoBuffersStaysWhole() throws IOException {
    String line = "\u2212".repeat(30_000);
    try (Lines lines = open(line + "\r\n" + line)) {
      assertThat(lines.next()).isEqualTo(line);
      assertThat(lines.next()).isEqualTo(line);
      assertThat(lines.next()).isNull();
    }
  }

  @Test
  void onlyPlainLinesLoseTheirNoBreakSpaces() throws IOException {
    try (Lines lines = open("\uFEFF1\u00a0s\n\uFEFF2\u00a0s\n")) {
      assertThat(lines.next()).isEqualTo("1\u00a0s");
      assertThat(lines.nextPlain()).isEqualTo("2 s");
    }
  }
}
