package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;

import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** MPI_Abort under both MPIs, whose launchers exit with the code that it is given. */
class AbortIT {
  private static final String PROGRAM =
      """
      #include <mpi.h>
      #include <stdio.h>
      #include <stdlib.h>
      int main(int argc, char **argv) {
        int rank;
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        if (rank == 1) {
          fputs("the mesh is tangled\\n", stderr);
          MPI_Abort(MPI_COMM_WORLD, atoi(argv[1]));
        }
        MPI_Barrier(MPI_COMM_WORLD);
        return MPI_Finalize();
      }
      """;

  @TempDir private Path folder;

  private Sandbox project(String mpi, String... launches) throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write("quit.c", PROGRAM);
    project.write(
        "ranksum.yaml",
        "builds: {app: 'mpicc.%s -o quit {{ source_dir }}/quit.c'}\ndefaults: {ranks: 2, repetitions: 1, %s}"
            .formatted(mpi, MpiIT.place(mpi)));
    for (int i = 0; i < launches.length; i++) {
      project.scenario(
          "s" + i,
          launches[i]
              .replace("QUIT", "env {{ builds.app }}/quit")
              .replace("MPIRUN", "mpirun." + mpi + " -n 2"));
    }
    return project;
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void codeZeroFailsEveryLaunch(String mpi) throws IOException {
    project(
            mpi,
            "mpi: QUIT 0\nmatrix: {try: [1, 2, 3]}",
            "mpi: QUIT 256 2>&1 | tee log",
            "command: cd . && MPIRUN QUIT 0; echo done\nmatrix: {try: [1, 2, 3]}")
        .ranksum("run")
        .expect(FAILED, "7 failed", "was ended by MPI_Abort with code 0: the mesh is tangled");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void theProbeNeedsNoNotice(String mpi) throws IOException {
    project(
            mpi,
            "command: MPIRUN \"$RANKSUM_PROBE\" QUIT 0 2>/dev/null || true\ncollect: {format: probe, compiler: mpicc."
                + mpi
                + "}")
        .ranksum("run")
        .expect(FAILED, "did not reach MPI_Finalize");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void anotherCodeIsToldWithTheProgramsOwnWords(String mpi) throws IOException {
    project(mpi, "mpi: QUIT 3")
        .ranksum("run")
        .expect(FAILED, "failed with exit code 3: the mesh is tangled");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void aCommandMayExpectAnotherCode(String mpi) throws IOException {
    project(
            mpi,
            "command: MPIRUN QUIT 3; test $? = 3",
            "command: '! MPIRUN QUIT 3'",
            "mpi: QUIT 3 || test $? = 3")
        .ranksum("run")
        .expect(OK, "3 new");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD\nwith errorcode 0.\n",
        "MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD\n  Proc: [[1,1],0]\n  Errorcode: 0\n",
        "application called MPI_Abort(comm=0x84000002, 0) - process 0\n"
      })
  void aScriptsNoticeIsFoundAnywhereInItsOutput(String notice) throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write("scenarios/s/log", "x".repeat(65_500) + notice + "y".repeat(100_000));
    project.scenario("s", "command: cat log >&2");
    project.ranksum("run").expect(FAILED, "MPI_Abort with code 0");
  }
}
