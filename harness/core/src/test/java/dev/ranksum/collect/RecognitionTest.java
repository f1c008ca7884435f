package dev.ranksum.collect;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.input.Lines;
import dev.ranksum.input.Source;
import dev.ranksum.model.spec.Settings;
import dev.ranksum.profile.Format;
import dev.ranksum.profile.format.benchmark.OsuFormat;
import java.io.IOException;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RecognitionTest {
  private static final String OSU = "# OSU MPI Latency Test v5.8\n# Size Latency (us)\n8 2.04\n";
  private static final String MDTEST = "mdtest-3.3.0 was launched with 4 total task(s)\n";

  @TempDir Path folder;

  private static final class TarFormat implements Format {
    @Override
    public String name() {
      return "tar";
    }

    @Override
    public boolean isSignedBy(byte[] head) {
      return new String(head, US_ASCII).startsWith("ustar", 257);
    }

    @Override
    public Reader configure(Settings settings) {
      throw new UnsupportedOperationException("only recognised");
    }
  }

  private String recognise(String file) throws IOException {
    return Recognition.of(
        List.of(new Source(folder.resolve(file), file)), List.of(new OsuFormat(), new TarFormat()));
  }

  @Test
  void anArchiveIsKnownByItsBytesWhateverLinesItHolds() throws IOException, InterruptedException {
    Files.writeString(folder.resolve("osu.txt"), "\n" + OSU);
    Files.write(folder.resolve("zeros"), new byte[2 * Lines.LONGEST]);
    Process tar =
        new ProcessBuilder("tar", "cf", "archive", "osu.txt", "zeros")
            .directory(folder.toFile())
            .start();
    assertThat(tar.waitFor()).isZero();
    assertThat(recognise("archive")).isEqualTo("tar");
  }

  private String amongAll(String file, String text, String... keys) throws IOException {
    Path path = Files.writeString(folder.resolve(file), text);
    return Formats.recognise(List.of(new Source(path, file)), List.of(), Set.of(keys));
  }

  @Test
  void aFileWithTheOutputOfTwoToolsNeedsAChoice() throws IOException {
    assertThat(amongAll("job.log", MDTEST)).isEqualTo("mdtest");
    assertThatThrownBy(() -> amongAll("job.log", OSU + MDTEST))
        .hasMessage("job.log could be osu or mdtest. Choose with --format.");
  }

  @Test
  void theKeysOfCsvHaveAToolsTableReadAsCsv() throws IOException {
    String table =
        "\"Name\",\"Calls\",\"TotalDurationNs\",\"AverageNs\",\"Percentage\"\n\"k\",2,8,4,100\n";
    assertThat(amongAll("stats.csv", table)).isEqualTo("rocprof");
    assertThat(amongAll("stats.csv", table, "region_from")).isEqualTo("csv");
    assertThat(amongAll("stats.csv", table, "misspelt")).isEqualTo("rocprof");
  }

  @Test
  void aFileThatEndsBeforeASignatureIsKnownByItsLines() throws IOException {
    Files.writeString(folder.resolve("osu.txt"), OSU);
    assertThat(recognise("osu.txt")).isEqualTo("osu");
  }
}
