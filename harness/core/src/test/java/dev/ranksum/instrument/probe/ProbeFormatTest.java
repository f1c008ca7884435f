package dev.ranksum.instrument.probe;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.model.ExitCode;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.profile.reduce.Sample;
import dev.ranksum.testing.Rows;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import net.jqwik.api.constraints.Size;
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
  void aBaselineWithoutHandlesHasNotCountedThem(@TempDir Path folder) throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write("older.txt", ring(1));
    project.write("clean.txt", ring(1).replace("end\n", "handles 0 0 0 0 0 0 0 0\nend\n"));
    project.write("group.txt", ring(1).replace("end\n", "handles 0 2 0 0 0 0 0 0\nend\n"));
    project.write("types.txt", ring(1).replace("end\n", "handles 0 0 2 0 0 0 0 0\nend\n"));
    project.ranksum("compare", "older.txt", "group.txt", "--gate", "exact").expect(ExitCode.OK);
    project
        .ranksum("compare", "clean.txt", "group.txt", "--gate", "exact")
        .expect(ExitCode.REGRESSED, "handles never_freed 0 -> 2");
    project
        .ranksum("compare", "group.txt", "types.txt", "--gate", "exact")
        .expect(ExitCode.REGRESSED, "[kind=datatype] never_freed 0 -> 2");
  }

  @Test
  void aRankThatWaitsInMpiInitIsNotCalledStatic(@TempDir Path folder) throws IOException {
    Files.writeString(
        folder.resolve("ranksum-probe.awaited-0-7.txt"),
        "ranksum-probe awaited app on rank 0\nentered\n");
    assertThatThrownBy(() -> Rows.read(folder, "format=probe"))
        .hasMessageContaining("app on rank 0 began to start MPI")
        .hasMessageNotContaining("static");
    Files.writeString(
        folder.resolve("ranksum-probe.awaited-1-8.txt"), "ranksum-probe awaited old on rank 1\n");
    assertThatThrownBy(() -> Rows.read(folder, "format=probe"))
        .hasMessageContaining("old on rank 1 made no MPI_Init")
        .hasMessageNotContaining("rank 0");
  }

  @Test
  void aDamagedSiteIsRefused() {
    assertThatThrownBy(() -> Rows.of(ring(1).replace("end", "site MPI_Send 2 16 /program\nend")))
        .hasMessageContaining("the probe does not write this line");
  }

  /** The file of one rank of a test. Its calls tell its job. */
  private static String part(int job, int rank, int ranks, int began) {
    return "ranksum-probe part 0.%d.%d %d ./app\nrank %d of %d\nrank %4$d 9 6 8 4 1 0\ncall MPI_Barrier %1$d 0 1\nend\n"
        .formatted(job, ranks - rank, began, rank, ranks);
  }

  /** Reads the parts under names, and in an order, that tell nothing. */
  private static Sample read(List<String> parts, Random random) throws IOException {
    Path folder = Files.createTempDirectory("parts");
    List<Path> files = new ArrayList<>();
    try {
      Collections.shuffle(parts, random);
      for (String part : parts) {
        files.add(
            Files.writeString(
                folder.resolve("ranksum-probe.part-" + files.size() + "-1.txt"), part));
      }
      return Rows.open(files, Rows.settings("format=probe")).sample();
    } finally {
      for (Path file : files) {
        Files.delete(file);
      }
      Files.delete(folder);
    }
  }

  private static List<String> parts(List<Integer> sizes, Random random) {
    List<String> parts = new ArrayList<>();
    for (int job = 1; job <= sizes.size(); job++) {
      for (int rank = 0; rank < sizes.get(job - 1); rank++) {
        parts.add(part(job, rank, sizes.get(job - 1), random.nextInt(1000)));
      }
    }
    return parts;
  }

  @Property(seed = "2", tries = 50)
  void theJobsOfATestAreNumberedByTheTreeAndNotByTheClock(
      @ForAll @Size(min = 1, max = 12) List<@IntRange(min = 1, max = 3) Integer> sizes,
      @ForAll long seed)
      throws IOException {
    Random random = new Random(seed);
    assertThat(read(parts(sizes, random), random).readings())
        .filteredOn(
            reading ->
                reading.key().measure().equals("calls") && reading.key().reduce() == Reduce.SUM)
        .hasSize(sizes.size())
        .allSatisfy(
            reading -> {
              int job =
                  Integer.parseInt(reading.key().labels().values().getOrDefault(Labels.JOB, "1"));
              assertThat(reading.value()).isEqualTo(job * sizes.get(job - 1));
            });
  }

  @Property(seed = "3", tries = 200)
  void aPartThatIsCutOrMissingIsRefused(@ForAll long seed, @ForAll boolean isMissing) {
    Random random = new Random(seed);
    List<String> parts = parts(List.of(2, 3, 2), random);
    String whole = parts.remove(random.nextInt(parts.size()));
    if (!isMissing) {
      parts.add(whole.substring(0, random.nextInt(whole.length() - 1)));
    }
    assertThatThrownBy(() -> read(parts, random)).isInstanceOf(CaseFailure.class);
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
