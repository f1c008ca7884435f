package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The probe's count of handles that are never freed. {@link StandardIT} has those of Fortran. */
class HandlesIT {
  private static final String ONCE =
      "repetitions: 1\nwarmup: 0\ntolerances: [{kind: timed, gate: false}]\n";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich", "openmpi5", "mpich5"})
  void eachMpiLeavesTheSameHandles(String mpi) throws IOException {
    project.write("ranksum.yaml", "defaults: {" + MpiIT.place(mpi) + "}");
    project.write("scenarios/s/handles.c", Resource.text(HandlesIT.class, "handles.c"));
    project.scenario(
        "s",
        ONCE
            + """
            build: mpicc handles.c
            command: for mode in keep ''; do mpirun -n 2 "$RANKSUM_WRAP" ./a.out $mode; done
            collect: {format: probe, compiler: mpicc.MPI}
            """
                .replace("MPI", mpi));
    project.ranksum("run").expect(OK);
    Map<String, Integer> counts = ProbeIT.counts(project);
    counts.keySet().removeIf(key -> !key.startsWith("handles"));
    assertThat(counts)
        .isEqualTo(
            ProbeIT.table(
                """
        handles never_freed 76, handles [job=2] never_freed 0, handles [kind=communicator] never_freed 10,
        handles [kind=group] never_freed 22, handles [kind=datatype] never_freed 26, handles [kind=window] never_freed 2,
        handles [kind=file] never_freed 2, handles [kind=operator] never_freed 2, handles [kind=info] never_freed 8,
        handles [kind=request] never_freed 4"""));
  }

  @Test
  void aLibrarysHandleIsChargedToTheProjectsCall() throws IOException {
    project.write("ranksum.yaml", "defaults: {" + MpiIT.place("openmpi") + "}");
    project.write(
        "scenarios/s/library.c",
        "#include <mpi.h>\nvoid open_it(void) { MPI_Comm own; MPI_Comm_dup(MPI_COMM_SELF, &own); }");
    project.write(
        "scenarios/s/app.c",
        "#include <mpi.h>\nvoid open_it(void);\nint main(void) {\nMPI_Init(0, 0);\n/**/\nreturn MPI_Finalize();\n}");
    project.scenario(
        "s",
        ONCE
            + "ranks: 1\nbuild: mpicc -c library.c && mpicc -g app.c library.o\nmpi: ./a.out\ncollect: probe");
    project.runAndApprove();
    project.replace("scenarios/s/app.c", "/**/", "open_it();");
    project
        .ranksum("run")
        .expect(REGRESSED, "\"communicator\", from those made at app.c:5 in main");
  }

  @Test
  void aLostFreeIsRedWithTheLineThatMadeTheHandle() throws IOException {
    project.write("ranksum.yaml", "defaults: {" + MpiIT.place("openmpi") + "}");
    project.write(
        "scenarios/s/app.py",
        """
        from mpi4py import MPI
        def step():
            comm = MPI.COMM_WORLD.Dup()
            comm.allreduce(1)
            pair = MPI.INT.Create_contiguous(2)
            pair.Free()
            comm.Free()
        for _ in range(3):
            step()
        MPI.COMM_WORLD.allreduce(1)
        """);
    project.scenario("s", ONCE + "ranks: 1\nmpi: /usr/bin/python3 app.py\ncollect: probe");
    project.runAndApprove();
    project.replace("scenarios/s/app.py", "pair.Free()", "pass");
    assertThat(
            project
                .ranksum("run")
                .expect(
                    REGRESSED, "handles never_freed 0 -> 3", "datatype", "made at app.py:5 in step")
                .output())
        .doesNotContain("handles [kind");
  }
}
