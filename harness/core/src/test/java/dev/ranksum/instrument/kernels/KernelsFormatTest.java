package dev.ranksum.instrument.kernels;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.testing.Rows;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.Test;

class KernelsFormatTest {
  private static String record(String state, List<Integer> counts) {
    StringBuilder text =
        new StringBuilder("ranksum-kernels 1\nprogram app\nrank 0 0\nkokkos " + state + "\n");
    for (int i = 0; i < counts.size(); i++) {
      text.append("count %d 8 0\tcopies\tCuda\tHost\tu%d to u\n".formatted(counts.get(i), i));
    }
    return text + "end\n";
  }

  @Property(seed = "1", tries = 100)
  void theLabelsAddUpToTheirSumAndASeriesIsOne(
      @ForAll @Size(min = 1, max = 20) List<@IntRange(min = 1, max = 999) Integer> counts)
      throws IOException {
    Rows rows = Rows.of(record("loaded", counts));
    int sum = counts.stream().mapToInt(Integer::intValue).sum();
    assertThat(rows.get("kernels|from=Cuda;to=Host|0|copies")).isEqualTo(sum);
    assertThat(rows.get("kernels|from=Cuda;to=Host|0|bytes_copied")).isEqualTo(8 * counts.size());
    rows.values.keySet().removeIf(key -> !key.matches(".*label=.*copies"));
    assertThat(rows.values).hasSize(counts.size() < 8 ? counts.size() : 1);
    assertThat(rows.values.values().stream().reduce(Double::sum)).contains((double) sum);
  }

  @Property(seed = "2", tries = 100)
  void aRecordThatIsCutIsRefused(@ForAll long seed) {
    String whole = record("loaded", List.of(1, 2));
    String cut = whole.substring(0, new Random(seed).nextInt(whole.length() - 1));
    assertThatThrownBy(() -> Rows.of(cut, "format=kernels")).isInstanceOf(CaseFailure.class);
  }

  @Test
  void fencesThatCannotBeSeenAreNamed() throws IOException {
    assertThat(Rows.of(record("without fences", List.of())).notes)
        .anyMatch(note -> note.contains("fences are not counted"));
  }
}
