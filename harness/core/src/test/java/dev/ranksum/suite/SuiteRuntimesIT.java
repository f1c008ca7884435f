package dev.ranksum.suite;

import static dev.ranksum.model.ExitCode.REGRESSED;
import static dev.ranksum.suite.Suites.id;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** One suite of MPI tests, wherever cases can run. */
class SuiteRuntimesIT {
  @TempDir Path folder;

  @ParameterizedTest
  @ValueSource(strings = {"container", "apptainer", "slurm"})
  void aTestWithAFixtureIsGatedAndNamesItsLine(String runtime) throws Exception {
    if (runtime.equals("slurm")) {
      Tools.requireSlurm();
    }
    String site =
        switch (runtime) {
          case "container" -> "image: " + Tools.requireImage();
          case "apptainer" -> "image: " + Tools.requireApptainerImage();
          default -> "exclusive: false";
        };
    Sandbox project =
        Suites.of(
            folder,
            """
        enable_language(C)
        add_executable(sum sum.c)
        add_test(NAME sum COMMAND mpiexec -n 2 $<TARGET_FILE:sum> mesh)
        set_tests_properties(sum PROPERTIES FIXTURES_REQUIRED mesh PASS_REGULAR_EXPRESSION "sum 2")
        """
                + Suites.shell("mesh", "touch mesh", "FIXTURES_SETUP mesh")
                + Suites.shell("skips", "exit 77", "SKIP_RETURN_CODE 77"),
            "runtime: " + runtime + "\n" + site + "\ncollect: probe\nrepetitions: 1\n");
    project.write(
        "ranksum.yaml", "builds: {app: \"CC=mpicc CFLAGS=-g cmake {{ source_dir }} && make\"}\n");
    project.write(
        "sum.c",
        """
        #include <mpi.h>
        #include <stdio.h>
        int main(int count, char **words) {
          int one = fopen(words[1], "r") != NULL, sum;
          MPI_Init(&count, &words);
          MPI_Allreduce(&one, &sum, 1, MPI_INT, MPI_SUM, MPI_COMM_WORLD);
          printf("sum %d\\n", sum);
          return MPI_Finalize();
        }
        """);
    project.runAndApprove();
    assertThat(Suites.verdicts(project))
        .containsOnly(entry("mesh", "new"), entry("sum", "new"), entry("skips", "skipped"));
    assertThat(project.metric(id("sum"), "MPI_Allreduce", "calls").toString()).contains("exact");

    project.replace("sum.c", "  printf", "  MPI_Barrier(MPI_COMM_WORLD);\n  printf");
    project
        .ranksum("run", "--filter", "sum")
        .expect(REGRESSED, "MPI_Barrier calls 0 -> 2", "sum.c:7");
  }
}
