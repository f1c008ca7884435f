package dev.ranksum.instrument;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real programs under the real Valgrind. */
class WorkIT {
  private static final String SERIAL =
      """
      #include <stdio.h>
      #include <stdlib.h>
      #define N 512
      static volatile double grid[N][N];
      static void fill(void) {
        for (int i = 0; i < N; i++)
          for (int j = 0; j < N; j++)
            grid[i][j] = i + j;
      }
      static void extra(long turns) {
        for (volatile long turn = 0; turn < turns; turn++) {}
      }
      int main(void) {
        fill();
        extra(1000);
        return puts("done") < 0;
      }
      """;

  private static final String RANKS =
      """
      #include <mpi.h>
      #include <unistd.h>
      static void compute(long turns) {
        for (volatile long turn = 0; turn < turns; turn++) {}
      }
      int main(int argc, char **argv) {
        int rank;
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        compute(rank == 0 ? 1000000 : 1000000);
        usleep(rank * 1);
        MPI_Barrier(MPI_COMM_WORLD);
        return MPI_Finalize();
      }
      """;

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    Tools.require("valgrind");
    project = new Sandbox(folder.resolve("with a blank and 100%"));
  }

  private void serial(String flags, String command, String more) throws IOException {
    project.write("scenarios/s/app.c", SERIAL);
    project.scenario(
        "s",
        "build: cc -O1 "
            + flags
            + " -o app app.c\ncommand: "
            + command
            + "\ncollect: [{format: work}]\n"
            + more);
  }

  private void edit(String old, String fresh) throws IOException {
    project.replace("scenarios/s/app.c", old, fresh);
  }

  private double instructions(String caseId) throws IOException {
    return project
        .result(caseId)
        .get("metrics")
        .valueStream()
        .filter(
            metric ->
                metric.get("measure").asText().equals("instructions")
                    && metric.get("reduce").asText().equals("sum"))
        .findFirst()
        .orElseThrow()
        .get("current")
        .asDouble();
  }

  @Test
  void moreWorkIsRedWithItsInlinedFunctionAndLineAndMovedCodeIsGreen() throws IOException {
    serial("-g", "./app", "");
    project.runAndApprove();
    Map<String, String> approved = project.baselines();
    assertThat(project.result("s").get("repetitions").asInt()).isOne();

    edit("#define N", "/* Two more lines, and a new name. */\n\n#define N");
    edit("fill", "set_up");
    project.ranksum("run", "--fail-on=new,inconclusive").expect(OK, "1 passed");
    project.ranksum("approve", "--metric=application").expect(OK);
    assertThat(project.baselines()).isEqualTo(approved);

    edit("extra(1000)", "extra(10000)");
    assertThat(project.ranksum("run").expect(REGRESSED).output())
        .containsPattern(
            "application instructions \\+[23]\\.?\\d? %; (9\\d|100) % of it in extra \\(app.c:13\\)");
    assertThat(project.result("s").get("findings")).hasSize(1);
  }

  @Test
  void swappedLoopsAreToldAsMoreMissesAndWithoutTheCacheTheInstructionsAreTheSame()
      throws IOException {
    serial("-g", "./app", "");
    project.runAndApprove();
    edit("grid[i][j]", "grid[j][i]");
    project
        .ranksum("run")
        .expect(REGRESSED, "application cycles", "from more cache misses", "in fill (app.c:8)");
    double instructions =
        project.metric("s", "application", "instructions").get("current").asDouble();
    project.replace("scenarios/s/s.scenario.yaml", "work", "work, cache: false");
    project.ranksum("run").expect(FAILED, "cycles is in the baseline, but was not measured");
    assertThat(project.metric("s", "application", "instructions").get("current").asDouble())
        .isCloseTo(instructions, within(0.001 * instructions));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "-g; N=1 ./app | tee log && ./app; 2",
        "-static; ./app; 1",
        "-g; cd . && \"$RANKSUM_WORK\" ./app && ./app; 2"
      })
  void theProgramsOfACommandAreCountedAndItsShellIsNot(String flags, String command, int times)
      throws IOException {
    serial("-g", "./app", "");
    project.ranksum("run").expect(OK);
    double once = instructions("s");
    serial(flags, command, "");
    project.ranksum("run").expect(OK);
    assertThat(instructions("s") / once).isBetween(0.98 * times, 1.1 * times);
  }

  @ParameterizedTest
  @CsvSource({"openmpi", "mpich"})
  void waitingIsNotCountedAndAnImbalanceNamesItsRank(String mpi) throws IOException {
    Tools.require("mpirun." + mpi);
    project.write("scenarios/s/app.c", RANKS);
    project.scenario(
        "s",
        "ranks: 2\nlauncher: mpirun.MPI\nbuild: mpicc.MPI -O1 -g -o app app.c\nmpi: ./app\ncollect: [{format: work, cache: false}]"
            .replace("MPI", mpi));
    project.runAndApprove();
    double sum = instructions("s[ranks=2]");
    edit("rank * 1)", "rank * 500000)");
    edit("1000000 : 1000000", "950000 : 1050000");
    project.ranksum("run").expect(REGRESSED, "+5 % on the busiest rank", "on rank 1 of 2");
    assertThat(instructions("s[ranks=2]") / sum).isBetween(0.999, 1.001);
  }

  @Test
  void fortranWithThreadsRepeatsAndEachThreadCounts() throws Exception {
    Tools.require("mpifort.openmpi");
    project.write(
        "scenarios/s/app.f90",
        """
        module kernels
        contains
          subroutine smooth(n)
            integer :: i, n
            real :: total
            total = 0
            !$omp parallel do reduction(+:total)
            do i = 1, n
              total = total + sqrt(real(i))
            end do
            print *, total
          end subroutine
        end module
        program app
          use mpi_f08
          use kernels
          call MPI_Init()
          call smooth(1000000)
          call MPI_Barrier(MPI_COMM_WORLD)
          call MPI_Finalize()
        end program
        """);
    project.scenario(
        "s",
        "ranks: 1\nlauncher: mpirun.openmpi\nenv: {OMP_NUM_THREADS: 1, OMP_WAIT_POLICY: active}\nbuild: mpifort.openmpi -O1 -g -fopenmp -o app app.f90\nmpi: ./app\ncollect: [{format: work, cache: false}]");
    project.runAndApprove();
    project.replace("scenarios/s/s.scenario.yaml", "THREADS: 1", "THREADS: 3");
    project.ranksum("run").expect(OK, "improved", "critical path");
    assertThat(project.metric("s[ranks=1]", "application", "instructions").path("verdict").asText())
        .isEqualTo("passed");
    project.replace("scenarios/s/app.f90", "1000000", "1030000");
    project.ranksum("run").expect(REGRESSED, "of it in smooth (app.f90:");
  }

  @Test
  void anotherToolchainIsCountedAgainAndAgainstNeedsNone() throws Exception {
    serial("", "./app", "");
    project.write(".gitignore", "reports/");
    project.runAndApprove();
    String baseline = project.read("baselines/portable/s.json");
    project.write("baselines/portable/s.json", baseline.replaceAll("GCC [\\d.]+", "GCC 4.8.5"));
    project.git("init");
    project.commit();
    edit("extra(1000)", "extra(20000)");
    project.ranksum("run").expect(REGRESSED, "its baseline is from other tools");
    project.ranksum("run", "--against=HEAD").expect(REGRESSED, "build with -g");
  }

  @Test
  void aCountThatDoesNotRepeatIsNeitherARegressionNorAPass() throws IOException {
    Path launches = project.write("launches", "");
    serial("-g", "./app", "env: {LAUNCHES: '" + launches + "'}");
    edit(
        "extra(1000)",
        "FILE *file = fopen(getenv(\"LAUNCHES\"), \"a\"); fputc('x', file); extra(10000 * ftell(file))");
    project.runAndApprove();
    assertThat(launches).hasSize(2);
    project.ranksum("run").expect(FAIL_ON, "1 inconclusive", "the count does not repeat");
  }

  @Test
  void aProgramThatIsTooLargeOrUsesAvx512IsToldTheWayOut() throws IOException {
    Assumptions.assumeTrue(System.getProperty("os.arch").equals("amd64"));
    serial("", "./app", "");
    edit("fill();", "__asm__(\".byte 0x62, 0xf1, 0xfd, 0x48, 0x57, 0xc0\");");
    project.ranksum("run").expect(FAILED, "met an AVX-512 instruction", "-march=x86-64-v3");
    serial("", "./app", "timeout: 1s");
    edit("extra(1000)", "extra(1L << 60)");
    project
        .ranksum("run")
        .expect(FAILED, "the launch with the work counter timed out", "count a smaller problem");
  }

  @Test
  void itsLibraryCompilesWithoutWarnings() throws Exception {
    Path sources =
        Sandbox.CHECKOUT.resolve("harness/core/src/main/resources/dev/ranksum/instrument");
    project.scenario(
        "s",
        "command: cc -Wall -Werror -fsyntax-only -I '%1$s' -I '%1$s/common' '%1$s'/work/*.c\nrepetitions: 1"
            .formatted(sources));
    project.ranksum("run").expect(OK, "1 new");
  }

  /** A folder of links stands in for a system that lacks the one or the other. */
  @Test
  void aMissingValgrindOrItsMissingLibrariesAreNamed() throws Exception {
    project.write("bin/cc", "#!/bin/sh\nexit 1\n").toFile().setExecutable(true);
    project.shell("for tool in cat date head sed tr; do ln -s \"$(command -v $tool)\" bin; done");
    project.scenario(
        "s", "setup: PATH='" + project.root + "/bin'\ncommand: 'true'\ncollect: [{format: work}]");
    project.ranksum("run").expect(FAILED, "there is no valgrind. Install it");
    project.write("bin/valgrind", "#!/bin/sh\necho valgrind-3.0.1\n").toFile().setExecutable(true);
    project
        .ranksum("run")
        .expect(
            FAILED,
            "valgrind-3.0.1 comes without its static libraries",
            "valgrind-tools-devel",
            "conda-forge");
  }

  @ParameterizedTest
  @CsvSource({"container", "slurm"})
  void itCountsInContainersAndJobsBesideTheProbe(String runtime) throws IOException {
    String site = "runtime: " + runtime + "\n";
    if (runtime.equals("slurm")) {
      Tools.requireSlurm();
      site += "nodes: 1\nexclusive: false\n";
    } else {
      site += "image: " + Tools.requireImage() + "\n";
    }
    project.write("scenarios/s/app.c", RANKS);
    project.scenario(
        "s",
        site
            + "ranks: 2\nbuild: mpicc -O1 -g -o app app.c\nmpi: ./app\ncollect: [{format: probe}, {format: work, cache: false}]");
    project.runAndApprove("--gate=exact");
    edit("1000000 : 1000000", "1030000 : 1030000");
    project
        .ranksum("run", "--gate=exact")
        .expect(REGRESSED, "instructions +3 %", "in compute (app.c:4), on both ranks");
    assertThat(project.result("s[ranks=2]").toString())
        .contains("MPI_Barrier", "volatile long turn");
  }
}
