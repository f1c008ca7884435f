package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.metric.Kind;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.report.ResultsFile;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProbeIT {
  private static final String CASE = "s[ranks=2]";
  private static final Map<String, Integer> KNOWN =
      table(
          """
      MPI_Init calls 2, MPI_Finalize calls 2, MPI_Irecv calls 6, MPI_Irecv bytes 4800, MPI_Isend calls 6, MPI_Isend bytes 4800,
      MPI_Waitall calls 6, MPI_Send calls 2, MPI_Recv_init calls 2, MPI_Send_init calls 2, MPI_Startall calls 4,
      MPI_Startall bytes 640, MPI_Request_free calls 4, MPI_Allreduce calls 10, MPI_Allreduce bytes 320, MPI_Gather calls 2,
      MPI_Gather bytes 32, MPI_Ibcast calls 2, MPI_Ibcast bytes 128, MPI_Wait calls 2, MPI_Comm_split calls 2,
      MPI_Sendrecv calls 2, MPI_Sendrecv bytes 16, MPI_Comm_free calls 2, MPI_Win_allocate calls 2, MPI_Win_fence calls 4,
      MPI_Put calls 2, MPI_Put bytes 96, MPI_Win_free calls 2, MPI_File_open calls 2, MPI_File_close calls 2,
      MPI_File_write_at_all calls 2, MPI_File_write_at_all bytes 16384, MPI_File_write_at_all [sizes=4K-64K] requests 2,
      messages [peer=0] messages 7, messages [peer=0] bytes 2616, messages [peer=1] messages 7, messages [peer=1] bytes 2616,
      messages [sizes=0-256] messages 8, messages [sizes=256-4K] messages 6, requests never_completed 0,
      handles never_freed 0""");

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder.resolve("with a blank"));
    for (String source : List.of("known.c", "known.F90", "unusual.c")) {
      project.write("scenarios/s/" + source, Resource.text(ProbeIT.class, source));
    }
  }

  private Sandbox.Result run(String place, String build, String launch, String keys)
      throws IOException {
    project.write("ranksum.yaml", "defaults: {" + MpiIT.place(place) + "}");
    project.scenario(
        "s",
        "ranks: 2\nrepetitions: 1\nbuild: "
            + build
            + " -o program\n"
            + launch
            + "\ncollect: [{format: probe"
            + keys
            + "}]");
    return project.ranksum("run");
  }

  private Sandbox.Result unusual(String place, String what, String keys) throws IOException {
    return run(place, "mpicc -Wall -Werror -pthread unusual.c", "mpi: ./program " + what, keys);
  }

  static Map<String, Integer> table(String entries) {
    return Stream.of(entries.split(",\\s+", -1))
        .collect(
            Collectors.toMap(
                entry -> entry.replaceFirst(" \\d+$", ""),
                entry -> Integer.valueOf(entry.replaceFirst(".* ", ""))));
  }

  private Map<String, Integer> counts() {
    return counts(project);
  }

  static Map<String, Integer> counts(Sandbox project) {
    return ResultsFile.read(project.root.resolve("reports/latest"))
        .metrics()
        .filter(
            metric ->
                metric.definition().kind() == Kind.EXACT && metric.key().reduce() == Reduce.SUM)
        .collect(
            Collectors.toMap(
                metric -> metric.key().toString(), metric -> metric.current().intValue()));
  }

  @ParameterizedTest
  @CsvSource({
    "container,mpicc -Wall -Werror known.c",
    "openmpi,mpicc -Wall -Werror known.c",
    "openmpi,mpicxx.openmpi -DOMPI_SKIP_MPICXX -x c++ known.c",
    "openmpi,mpif90.openmpi -fallow-argument-mismatch known.F90",
    "openmpi,mpif90.openmpi -DF90 known.F90",
    "openmpi,mpif90.openmpi -DF08 known.F90",
    "mpich,mpicc -Wall -Werror known.c",
    "mpich,mpicxx.mpich -x c++ known.c",
    "mpich,mpif90.mpich -fallow-argument-mismatch known.F90",
    "mpich,mpif90.mpich -fallow-argument-mismatch -DF90 known.F90",
    "mpich,mpif90.mpich -DF08 known.F90",
    "openmpi5,mpif90.openmpi5 -DF08 known.F90",
    "mpich5,mpif90.mpich5 -DF08 known.F90"
  })
  void everyBindingAndMpiGivesTheCountsThatAreKnown(String place, String build) throws IOException {
    run(place, build, "mpi: ./program\nchecks: [{stdout: ^answer 48$}]", "").expect(OK);
    assertThat(counts()).isEqualTo(KNOWN);
    assertThat(project.metric(CASE, "MPI_Testall", "calls").get("gated").asBoolean()).isFalse();
    assertThat(project.metric(CASE, "MPI_File_write_at_all", "posix_calls").get("current").asInt())
        .isPositive();
    assertThat(project.metric(CASE, "requests", "peak_bytes").get("current").asInt())
        .isEqualTo(1600);
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void threadsAndOpenRequestsAreCounted(String mpi) throws IOException {
    unusual(mpi, "threads", "").expect(OK);
    assertThat(counts())
        .containsAllEntriesOf(
            Map.of(
                "MPI_Send calls",
                4000,
                "MPI_Wait calls",
                4000,
                "messages [peer=1] bytes",
                8000,
                "requests never_completed",
                0));
    unusual(mpi, "leak", "").expect(OK);
    assertThat(counts()).containsEntry("requests never_completed", 4);
  }

  @ParameterizedTest
  @CsvSource({"hpcc,hpcc", "nwchem,nwchem.openmpi"})
  void realCodesAreProfiledUnmodifiedAndKeepTheirAnswers(String name, String program)
      throws IOException {
    Tools.require(program);
    project.ship(name);
    String file = "scenarios/" + name + "/" + name + ".scenario.yaml";
    project.replace(file, "{min: 3, max: 5}", "1");
    project.replace(file, "collect:", "collect:\n  - format: probe");
    project.ranksum("run", "--tag", "real").expect(OK);
    assertThat(counts()).containsKey("MPI_Allreduce bytes");
  }

  @Test
  void phasesAreKeptOnRequest() throws IOException {
    unusual("openmpi", "phases", ", phases: true").expect(OK);
    assertThat(counts())
        .containsAllEntriesOf(
            Map.of(
                "MPI_Barrier calls",
                14,
                "MPI_Barrier [phase=solve] calls",
                6,
                "MPI_Barrier [phase=1] calls",
                2));
  }

  @Test
  void aCommandCanStartItsOwnJobs() throws IOException {
    run(
            "mpich",
            "mpicc known.c",
            "command: for job in 1 2; do mpirun.mpich -n 2 \"$RANKSUM_PROBE\" ./program; done",
            ", compiler: mpicc.mpich")
        .expect(OK);
    assertThat(counts())
        .containsEntry("MPI_Put calls", 2)
        .containsEntry("MPI_Put [job=2] calls", 2);
  }

  @Test
  void whatKeepsTheProbeOutFailsTheCaseWithItsCause() throws IOException {
    project.write("scenarios/s/plain.c", "int main(void) { return 0; }\n");
    run("mpich", "gcc -static plain.c", "mpi: ./program", "").expect(FAILED, "static binary");
    unusual("mpich", "leak", ", compiler: no-mpicc").expect(FAILED, "there is no no-mpicc");
    unusual("mpich", "leak", ", compiler: mpicc.openmpi").expect(FAILED, "built for another MPI");
    run(
            "mpich",
            "mpicc -pthread unusual.c",
            "command: mpirun.mpich -n 1 \"$RANKSUM_PROBE\" ./program exit || true",
            ", compiler: mpicc.mpich")
        .expect(FAILED, "did not reach MPI_Finalize");
  }
}
