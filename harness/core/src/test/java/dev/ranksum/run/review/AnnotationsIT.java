package dev.ranksum.run.review;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.ExitCode;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the runner of GitHub Actions would take for commands. */
class AnnotationsIT {
  private static final String PROGRAM =
      """
      #include <mpi.h>
      static void compute(void) {
        for (volatile int turn = 0; turn < 1000000; turn++) {}
      }
      int main(int argc, char **argv) {
        MPI_Init(&argc, &argv);
        compute();
        MPI_Bcast(&argc, 1, MPI_INT, 0, MPI_COMM_WORLD);
        return MPI_Finalize();
      }
      """;

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  private List<String> commands(ExitCode expected, String... arguments) throws Exception {
    ProcessBuilder process = project.process(List.of(), arguments);
    process.environment().put("GITHUB_ACTIONS", "true");
    return Sandbox.finish(process)
        .expect(expected)
        .output()
        .lines()
        .map(String::strip)
        .filter(line -> line.startsWith("::"))
        .toList();
  }

  @Test
  void aNewCallMoreWorkAndAWiderBandAreEachShownAtTheirLine() throws Exception {
    Tools.require("valgrind");
    Tools.require("mpirun.mpich");
    String source = "scenarios/s/a,b.c";
    project.write(source, PROGRAM);
    project.scenario(
        "s",
        """
        ranks: 1
        launcher: mpirun.mpich
        build: mpicc.mpich -g -O1 -o app a,b.c
        mpi: ./app
        repetitions: 1
        warmup: 0
        collect: [{format: probe}, {format: work, cache: false}]
        tolerances:
          - {kind: timed, gate: false}
          - {measure: instructions, band: 1%}
        """);
    project.write(".gitignore", "reports/\noutput*\n");
    project.git("init");
    project.runAndApprove();
    project.commit();
    project.replace(source, "1000000", "1500000");
    project.replace(source, "  return", "  MPI_Barrier(MPI_COMM_WORLD);\n  return");
    project.replace("scenarios/s/s.scenario.yaml", "1%", "2%");

    assertThat(commands(REGRESSED, "run", "--against", "HEAD"))
        .satisfiesExactlyInAnyOrder(
            call ->
                assertThat(call)
                    .startsWith("::error file=scenarios/s/a%2Cb.c,line=9,")
                    .contains("MPI_Barrier"),
            work ->
                assertThat(work)
                    .startsWith("::error file=scenarios/s/a%2Cb.c,line=3,")
                    .contains("%25 of it in compute"),
            gate ->
                assertThat(gate)
                    .startsWith("::warning file=scenarios/s/s.scenario.yaml,line=10,")
                    .contains("1 %25 -> 2 %25"));
  }

  @Test
  void aProgramsOutputIsNoCommand() throws Exception {
    project.write("scenarios/s/out.txt", "first\n::error::forged\n  ::stop-commands::now\n");
    project.scenario("s", "command: cat out.txt; cat out.txt >&2; false");

    assertThat(commands(FAILED, "run")).isEmpty();
  }
}
