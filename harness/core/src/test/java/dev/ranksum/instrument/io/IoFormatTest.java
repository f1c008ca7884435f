package dev.ranksum.instrument.io;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.code.FileShare;
import dev.ranksum.testing.Rows;
import java.io.IOException;
import java.util.List;
import java.util.stream.Collectors;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class IoFormatTest {
  private static String record(String lines) {
    return "ranksum-io 1\nprogram app\nrank 0 0\nblocks 4096\n" + lines + "end\n";
  }

  @Property(seed = "26", tries = 30)
  void aRanksCountIsThatOfAllItsFiles(
      @ForAll @Size(max = 20) List<@IntRange(min = 1) Integer> sizes) throws IOException {
    Rows rows =
        Rows.of(
            record(
                sizes.stream()
                    .map(
                        size -> "file 4 1 0 1 0 0 0 " + size + " 0 0\nnamed end " + size % 3 + "\n")
                    .collect(Collectors.joining())));

    assertThat(rows.get("files||0|opens")).isEqualTo(sizes.size());
    assertThat(rows.get("files||0|syncs")).isZero();
    assertThat(rows.get("files||0|bytes_written"))
        .isEqualTo((double) sizes.stream().mapToLong(size -> size).sum());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "file 4 1 0 0\nnamed a\n",
        "file 4 1 0 0 0 0 0 0 0 0\n",
        "file 4 -1 0 0 0 0 0 0 0 0\nnamed a\n",
        "from 1 1 0 0 0 0 0 0 0 0\n",
        "named a\n"
      })
  void aDamagedRecordFails(String lines) {
    assertThatThrownBy(() -> Rows.of(record(lines)))
        .isInstanceOf(CaseFailure.class)
        .hasMessageContaining("damaged");
  }

  @ParameterizedTest
  @CsvSource({
    "step-0010.h5, step-*.h5",
    "run2/out.17, run*/out.*",
    "data.nc4, data.nc4",
    "log.txt, log.txt"
  })
  void numberedFilesAreOneSeries(String name, String series) {
    assertThat(FileShare.seriesOf(name)).isEqualTo(series);
    assertThat(FileShare.seriesOf(series)).isEqualTo(series);
  }

  @Test
  void onlyTheCallsThatBuffersDecideDependOnTheFileSystem() {
    assertThat(IoCount.values())
        .filteredOn(count -> !count.measure(1, 4096).equals(count.measure(1, 1 << 20)))
        .containsExactly(IoCount.READS, IoCount.WRITES);
  }
}
