package dev.ranksum.baseline;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.text.Digest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineTextTest {
  /** The lines have an odd length, so that some end of a buffer falls inside a line's end. */
  @Test
  void lineEndsAndByteOrderMarksLeaveTheDigestThatStoredResultsHave(@TempDir Path folder)
      throws IOException {
    String plain = "a\rü\n".repeat(20_000) + "\r";
    Path file = Files.writeString(folder.resolve("b.json"), "\uFEFF" + plain.replace("\n", "\r\n"));

    assertThat(new BaselineText(file).digest()).isEqualTo(Digest.of(plain));
  }
}
