package dev.ranksum.files;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TextTest {
  @TempDir Path folder;

  @Test
  void theMarksOfJoinedFilesAreDroppedAndNothingElse() throws IOException {
    Path file = Files.writeString(folder.resolve("joined"), "\uFEFF1\u00a0\u00b5s\r\n\uFEFF2 s\n");
    assertThat(Text.read(file)).isEqualTo("1\u00a0\u00b5s\r\n2 s\n");
  }

  @Test
  void aByteThatIsNotUtf8DoesNotEndTheReading() throws IOException {
    Path file = Files.write(folder.resolve("latin1"), new byte[] {'1', (byte) 0xB5, 's'});
    assertThat(Text.read(file)).isEqualTo("1\uFFFDs");
  }
}
