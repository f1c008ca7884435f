package dev.ranksum.instrument.probe;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.testing.Rows;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ProbeFormatTest {
  private static String ring(int ranks) {
    return IntStream.range(0, ranks)
        .mapToObj(
            rank ->
                "rank "
                    + rank
                    + " 9000 6000 8000 4096 16 0\nmessages 2 0 0 0 0\npeer "
                    + (rank + 1) % ranks
                    + " 2 16\ncall MPI_Send 2 16 1000\nposix write 3 1500\nrequests 1 0 0 0\ncall MPI_File_write 1 8 2000\n")
        .collect(joining("", "ranksum-probe 1 ranks " + ranks + "\n", "end\n"));
  }

  @Test
  void aFileFunctionsOwnTimeLeavesOutThePosixTimeBeneathIt() throws IOException {
    Rows rows = Rows.of(ring(2).replace("\n", "\r\n"));
    assertThat(rows.get("MPI_File_write||1|time")).isEqualTo(500e-9);
    assertThat(rows.get("MPI_File_write||1|time_inclusive")).isEqualTo(2000e-9);
    assertThat(rows.get("messages|peer=0|1|bytes")).isEqualTo(16);
  }

  @Test
  void thePeersOfManyRanksShareMetrics(@TempDir Path folder) throws IOException {
    Sample sample =
        Rows.open(List.of(Files.writeString(folder.resolve("record"), ring(1000))), Rows.settings())
            .sample();
    assertThat(
            sample.readings().stream()
                .map(reading -> reading.key().labels().values().get(Labels.PEER))
                .filter(Objects::nonNull)
                .distinct())
        .hasSize(32)
        .contains("0-31", "992-999");
  }

  @Test
  void anEmptyRecordIsOfAJobThatWasAborted() {
    assertThatThrownBy(() -> Rows.of("", "format=probe"))
        .hasMessageContaining("did not reach MPI_Finalize");
  }

  @Test
  void aDamagedSiteIsRefused() {
    assertThatThrownBy(() -> Rows.of(ring(1).replace("end", "site MPI_Send 2 16 /program\nend")))
        .hasMessageContaining("the probe does not write this line");
  }

  @Property(seed = "1")
  void aRecordThatIsCutIsRefused(@ForAll long seed) {
    String whole = ring(3);
    assertThatThrownBy(
            () ->
                Rows.of(
                    whole.substring(0, new Random(seed).nextInt(whole.length() - 1)),
                    "format=probe"))
        .isInstanceOf(CaseFailure.class);
  }
}
