package dev.ranksum.instrument.memory;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MemoryFormatTest {
  private static final String RECORD =
      """
      ranksum-memory 1
      program ./app
      rank 0 1
      place 1a2b /work/app
      stack 1 1
      heap 900 3 200 2 0
      course 100 900 200
      site 1 900 3 200 2 0 0
      end
      """;

  @Test
  void aRecordGivesItsRanksCounts() throws IOException {
    Rows rows = Rows.of(RECORD.replace("\n", "\r\n"));
    assertThat(rows.get("heap||0|peak")).isEqualTo(900);
    assertThat(rows.get("heap||0|never_freed")).isEqualTo(200);
  }

  @Test
  void aProcessThatWasKilledAndARankThatWasNotSeenAreErrors() {
    assertThatThrownBy(() -> Rows.of(RECORD.substring(0, RECORD.indexOf("place"))))
        .hasMessageContaining("app was killed");
    assertThatThrownBy(() -> Rows.of(RECORD.replace("rank 0 1", "rank 0 2")))
        .hasMessageContaining("no counts of rank 1 of 2");
  }

  @Test
  void anEmptyRecordIsKnownByItsName(@TempDir Path folder) throws IOException {
    Files.writeString(folder.resolve("ranksum-memory.0-7-1.program.app.txt"), RECORD);
    Files.writeString(folder.resolve("ranksum-memory.0-8-1.fork.app.txt"), "");
    assertThat(Rows.read(folder, "format=memory").notes)
        .singleElement()
        .asString()
        .contains("a fork of app");
    Files.writeString(folder.resolve("ranksum-memory.0-9-1.program.plot.x.txt"), "");
    assertThatThrownBy(() -> Rows.read(folder, "format=memory"))
        .hasMessageContaining("plot.x was killed");
  }

  @Property(tries = 200, seed = "26")
  void aRecordThatHasLostBytesIsReadOrRefused(
      @ForAll @IntRange(max = 110) int from, @ForAll @IntRange(max = 20) int length)
      throws IOException {
    String damaged =
        RECORD.substring(0, from) + RECORD.substring(Math.min(RECORD.length(), from + length));
    try {
      assertThat(Rows.of(damaged, "format=memory").get("heap||0|allocations")).isNotNegative();
    } catch (CaseFailure refused) {
      assertThat(refused).hasMessageFindingMatch("damaged|killed|no record|no counts");
    }
  }
}
