package dev.ranksum.profile.format;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.ranksum.testing.Rows;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Values are repeats only when every parameter is the same. */
class ExperimentsTest {
  private static final double MIB = 1 << 20;

  @TempDir Path folder;

  private static String ior(String flags, String access, int bandwidth) {
    return """
        IOR-4.0.0: MPI Coordinated Test of Parallel I/O
        Began               : Tue May  5 10:00:0BANDWIDTH 2026
        Command line        : ior -w FLAGS
        Options:
        api                 : MPIIO
        access              : ACCESS
        tasks               : 2
        repetitions         : 1
        access    bw(MiB/s)  block(KiB) xfer(KiB)  iter
        write     BANDWIDTH.00     64.00     1.00       0
        """
        .replace("FLAGS", flags)
        .replace("ACCESS", access)
        .replace("BANDWIDTH", Integer.toString(bandwidth));
  }

  private static String key(String before, String after) {
    return "write|" + before + "api=MPIIO;processes=2;" + after + "size=1024||bandwidth";
  }

  @Test
  void aParameterBecomesALabelOnlyWhereItDiffers() throws IOException {
    String shared = ior("", "single-shared-file", 80);
    assertThat(Rows.of(shared).values).containsOnly(entry(key("", ""), 80 * MIB));
    assertThat(Rows.of(shared + ior("-F", "file-per-process", 900)).values)
        .containsOnly(
            entry(key("access=single-shared-file;", ""), 80 * MIB),
            entry(key("access=file-per-process;", ""), 900 * MIB));
    assertThat(Rows.of(shared + ior("", "single-shared-file", 82)).values)
        .containsOnly(entry(key("", "repeat=1;"), 80 * MIB), entry(key("", "repeat=2;"), 82 * MIB));
  }

  @Test
  void runsThatDifferOnlyInTheirCommandAreNumbered() throws IOException {
    Rows rows = Rows.of(ior("-e", "file-per-process", 70) + ior("", "file-per-process", 900));
    assertThat(rows.values)
        .containsOnly(entry(key("", "setup=1;"), 70 * MIB), entry(key("", "setup=2;"), 900 * MIB));
    assertThat(rows.notes).singleElement().asString().contains("no repeats");
  }

  static Stream<Arguments> pairs() {
    String osu =
        "# OSU MPI_Get latency Test v7.1\n# Synchronization: MPI_Win_flush\n# Size Latency (us)\n4 1.50\n";
    String gpu =
        "# OSU MPI-CUDA Latency Test v7.1\n# Send Buffer on DEVICE (D) and Receive Buffer on DEVICE (D)\n# Size Latency (us)\n4 1.50\n";
    String imb =
        "# Intel(R) MPI Benchmarks 2021.3, MPI-1 part\n# Calling sequence was:\n# IMB-MPI1 -iter 5\n"
            + text(Written::imb).split("\n", 2)[1];
    return Stream.of(
        Arguments.of(osu, "flush", "fence", "sync=MPI_Win_fence"),
        Arguments.of(gpu, "DEVICE (D)\n", "HOST (H)\n", "buffers=D-H"),
        Arguments.of(imb, "-iter 5", "-off_cache 8", "setup=2"),
        Arguments.of(
            imb, "= 4\n", "= 4\n# ( 4 additional processes waiting in MPI_Barrier)\n", "idle=4"),
        Arguments.of(
            text(Written::hpl),
            "T/V    :",
            "SWAP : Binary-exchange\nT/V    :",
            "swap=Binary-exchange"),
        Arguments.of(text(Written::hpcc), "HPL_order=R", "HPL_order=C", "order=C"),
        Arguments.of(text(Written::npb), "64x  64x  64", "32x  32x  32", "size=32x32x32"),
        Arguments.of(
            text(Written::npb) + " Compile options:\n  CFLAGS = -O2\n", "-O2", "-O0", "setup=2"),
        Arguments.of(text(Written::lammps), "4000 atoms", "32000 atoms", "atoms=32000"),
        Arguments.of(
            "pair_style lj/cut 2.5\n" + text(Written::lammps), "cut 2.5", "cut 5.0", "setup=2"),
        Arguments.of(
            " nproc = 2\n" + text(Written::pstatSummary), "nproc = 2", "nproc = 4", "processes=4"),
        Arguments.of(text(Written::darshan), "nprocs: 4", "nprocs: 8", "processes=8"));
  }

  private static String text(Function<Random, Written> writer) {
    return writer.apply(new Random(1)).text();
  }

  @ParameterizedTest(name = "{3}")
  @MethodSource("pairs")
  void everyReaderTellsItsExperimentsApart(String text, String old, String other, String label)
      throws IOException {
    Files.writeString(folder.resolve("a.txt"), text);
    Files.writeString(folder.resolve("b.txt"), text);
    String name = label.substring(0, label.indexOf('=') + 1);
    assertThat(Rows.read(folder).values.keySet()).noneMatch(key -> key.contains(name));
    Files.writeString(folder.resolve("b.txt"), text.replace(old, other));
    assertThat(Rows.read(folder).values.keySet()).anyMatch(key -> key.contains(label));
  }

  @Test
  void aRerunOfHpccKeepsTheKeysOfTheTestsThatDidNotChange() throws IOException {
    String run = text(Written::hpcc);
    assertThat(Rows.of(run + run.replace("HPL_order=R", "HPL_order=C")).values)
        .containsKey("StarSTREAM_Triad|processes=4;repeat=2||bandwidth");
  }

  @Test
  void aSecondExperimentCannotHideTheApprovedOne() throws IOException {
    Sandbox project = new Sandbox(folder);
    project.scenario("s", "command: cat out.txt\nrepetitions: 5\ncollect: [{format: ior}]");
    project.write("scenarios/s/out.txt", ior("", "single-shared-file", 490));
    project.runAndApprove();
    project.write(
        "scenarios/s/out.txt",
        ior("", "single-shared-file", 80) + ior("-F", "file-per-process", 900));
    project
        .ranksum("run")
        .expect(FAILED, "write [api=MPIIO;processes=2;size=1024] bandwidth is in the baseline");
  }

  @Test
  void aDropInOneExperimentIsNotDiluted() throws IOException {
    Sandbox project = new Sandbox(folder);
    String perProcess = ior("-F", "file-per-process", 900);
    for (Map.Entry<String, Integer> side : Map.of("old.txt", 80, "new.txt", 20).entrySet()) {
      project.write(
          side.getKey(), (ior("", "single-shared-file", side.getValue()) + perProcess).repeat(6));
    }
    project.ranksum("compare", "old.txt", "new.txt").expect(REGRESSED, "single-shared-file", "-75");
  }
}
