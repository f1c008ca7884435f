package dev.ranksum.instrument.safety;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CallPathsIT {
  /** The first of the lines is line 14. */
  private static void program(Sandbox project, String lines) throws IOException {
    project.write(
        "scenarios/s/app.c",
        """
        #include <mpi.h>
        int other, got;
        static inline __attribute__((always_inline)) void swap(void) {
          MPI_Send(&other, 1, MPI_INT, other, 0, MPI_COMM_WORLD);
          MPI_Recv(&got, 1, MPI_INT, other, 0, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
        }
        static __attribute__((noinline)) void descend(int depth) {
          if (depth > 0) descend(depth - 1);
          swap();
          if (depth > 1) descend(depth - 2);
        }
        int main(void) {
          MPI_Init(0, 0); MPI_Comm_rank(MPI_COMM_WORLD, &other); other = 1 - other;
        %s
          MPI_Finalize();
        }
        """
            .formatted(lines));
  }

  @Test
  void anApprovedWrapperExcusesNoFurtherCaller(@TempDir Path folder) throws IOException {
    Tools.require("mpicc.mpich");
    Sandbox project = new Sandbox(folder);
    project.scenario(
        "s",
        """
        ranks: 2
        repetitions: 1
        warmup: 0
        tolerances: {kind: timed, gate: false}
        build: mpicc.mpich -g -O2 -fno-optimize-sibling-calls -o app app.c
        launcher: mpirun.mpich
        mpi: ./app
        collect: [safety]
        """);
    program(project, "swap();");
    project.ranksum("run").expect(REGRESSED, "app.c:4");
    project.ranksum("approve").expect(OK, "This accepts 1 defect.");

    program(project, "descend(5);");
    project.ranksum("run").expect(OK);

    program(project, "descend(0);\ndescend(0);\nswap(); swap();");
    project.ranksum("run").expect(REGRESSED, "4 call paths", "called from app.c:9 from app.c:15");
  }
}
