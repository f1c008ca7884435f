package dev.ranksum.instrument;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.ranksum.model.ExitCode;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each process of a launch is counted exactly once, or the case fails and names it. */
class WholeLaunchIT {
  private static final String WORK = "collect: {format: work, cache: false}\n";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    Tools.require("valgrind");
    project = new Sandbox(folder.resolve("with a blank and 100%"));
    for (String source : List.of("turns.h", "places.c", "callbacks.c", "callbacks.f90", "job.c")) {
      project.write("scenarios/s/" + source, Resource.text(WholeLaunchIT.class, source));
    }
  }

  /** A further scenario with the same sources. */
  private void beside(String name, String yaml) throws IOException {
    project.write("scenarios/s/" + name + ".scenario.yaml", yaml);
  }

  private String message(String caseId) throws IOException {
    assertThat(project.verdict(caseId)).as(caseId).isEqualTo("failed");
    return project.result(caseId).get("message").asText();
  }

  private JsonNode approvedInstructions() throws IOException {
    project.runAndApprove();
    return new ObjectMapper()
        .readTree(project.baselines().values().iterator().next())
        .at("/metrics/application~1instructions");
  }

  /** These functions ran once each, and little else was counted. */
  private JsonNode expectOnce(String functions) throws IOException {
    JsonNode approved = approvedInstructions();
    Map<String, Double> counts = new HashMap<>();
    approved
        .get("functions")
        .forEach(one -> counts.put(one.get("function").asText(), one.get("value").asDouble()));
    List<String> wanted = List.of(functions.strip().split("\\s+", -1));
    assertThat(counts).containsKeys(wanted.toArray(String[]::new));
    double once = counts.get(wanted.get(0));
    assertThat(once).isBetween(3e5, 1e6);
    wanted.forEach(
        name -> assertThat(counts.get(name)).as(name).isCloseTo(once, withinPercentage(1)));
    assertThat(approved.get("value").asDouble()).isBetween(0.0, once * (wanted.size() + 0.7));
    return approved;
  }

  @Test
  void everyPlaceInTheLifeOfEveryProgramIsCountedOnce() throws IOException {
    project.scenario(
        "s",
        """
        setup: 'last=./mpirun; start() { env -i "$@"; }'
        build: |
          cc -O1 -g -DLIBRARY -shared -fPIC -o libplaces.so places.c
          cc -O1 -g -o places places.c -Wl,--no-as-needed ./libplaces.so
          cc -O1 -g -DNAME=in_a_static_program -static -o static places.c
          cc -O1 -g -DNAME=behind_a_wrapper -o wrapped places.c
          cc -O1 -g -DNAME=named_like_a_tool -o sort places.c
          cc -O1 -g -DNAME=named_like_a_launcher -o mpirun places.c
          cc -O1 -g -DNAME=ignored -o plot places.c
        command: |
          PATH=.:$PATH ./places sort | cat
          LD_PRELOAD=libm.so.6 "$RANKSUM_WORK" ./wrapped
          ./static &
          ./plot
          wait
          start $last
        collect: {format: work, cache: false, ignore: plot}
        """);
    JsonNode approved =
        expectOnce(
            """
            before_a_fork in_a_child before_system before_an_exec in_a_handler at_exit_ in_a_constructor
            in_a_destructor in_a_static_program behind_a_wrapper named_like_a_tool named_like_a_launcher""");
    assertThat(approved.get("basis").toString())
        .containsPattern("x86_64|aarch64|ppc64")
        .contains("GCC", "glibc", "Valgrind");
  }

  @ParameterizedTest
  @CsvSource({"openmpi,''", "mpich,large_operator", "openmpi5,''", "mpich5,large_operator"})
  void everyCallbackIsCountedAndTheWaitingAroundItIsNot(String mpi, String more)
      throws IOException {
    Tools.require("mpif90." + mpi);
    project.scenario(
        "s",
        """
        ranks: 2
        launcher: mpirun.MPI
        build: mpicc.MPI -O1 -g -c callbacks.c && mpif90.MPI -O1 -g -pthread -o app callbacks.f90 callbacks.o
        mpi: ./app
        """
                .replace("MPI", mpi)
            + WORK);
    JsonNode approved =
        expectOnce(
            """
            c_operator c_handler after_a_jump c_copy c_delete_in_finalize c_query beside_a_wait
            f_operator f_handler f_copy f_query f08_operator f08_handler f08_copy
            """
                + more);
    assertThat(approved.get("basis").toString()).contains("libmpi");
  }

  @ParameterizedTest
  @CsvSource({"-n 2 ./job many", "-n 1 \"$RANKSUM_WORK\" ./job one"})
  void theRanksOfACommandTheirLayersAndWhatTheySpawnAreCounted(String ranks) throws IOException {
    Tools.require("mpicc.openmpi");
    project.scenario(
        "s",
        """
        build: |
          mpicc.openmpi -O1 -g -DLAYER -shared -fPIC -o liblayer.so job.c
          mpicc.openmpi -O1 -g -o job job.c ./liblayer.so
        """
            + "command: mpirun.openmpi --oversubscribe "
            + ranks
            + "\n"
            + WORK);
    expectOnce("in_a_rank in_a_layer in_a_spawned_process");
  }

  @Test
  void loopsInAShellAndInAwkAreWork() throws IOException {
    String awk = "awk 'BEGIN { for (i = 0; i < 2000; i++) sum += i }'";
    beside("awk", "command: " + awk + "\n" + WORK);
    beside("shell", "command: for i in $(seq 20); do sum=$((sum + i)); done; " + awk + "\n" + WORK);
    project.runAndApprove();
    project.replace("scenarios/s/awk.scenario.yaml", "2000", "4000");
    project.replace("scenarios/s/shell.scenario.yaml", "seq 20", "seq 4000");
    project.ranksum("run").expect(REGRESSED, "2 regressed", "(the shell of ");
  }

  @Test
  void whatCannotBeCountedFailsTheCaseByName() throws Exception {
    Tools.require("mpicc.mpich");
    project.write(
        "scenarios/s/endless.c",
        """
        #include <stdio.h>
        #include <unistd.h>
        int main(int count, char **arguments) {
          volatile int turn = 0;
          for (fclose(fopen("begun", "w"));; turn++) if (count > 1) pause();
        }
        """);
    String endless = WORK + "build: cc -o endless endless.c\ncommand: ./endless ";
    String begun = " & until [ -e begun ]; do sleep 0.1; done";
    beside("left", endless + begun);
    beside("ended", endless + begun + "; sleep 0.2; kill $!; wait $! || true");
    beside("killed", endless + begun + "; kill -9 $!; wait $! || true");
    String places = WORK + "build: cc -DNAME=a -o a places.c && cp a b && chmod u+s b\ncommand: ";
    beside("setuid", places + "./a; ./b || true");
    beside("half", places + "mpirun.mpich -n 1 \"$RANKSUM_WORK\" ./a ':' -n 1 ./a");
    // A copy of a small tool stands in for a launcher whose ranks start on another node.
    project.shell("cp /bin/true ../srun");
    beside("elsewhere", places + "./a; '" + project.root.getParent() + "/srun' -n 2 ./a");
    project.ranksum("run").expect(FAILED);
    assertThat(message("left")).contains("./endless left no whole count", "in the background");
    assertThat(message("killed")).contains("./endless left no whole count");
    assertThat(message("ended")).contains("./endless was ended by SIGTERM while it worked");
    assertThat(message("setuid")).contains("starts ./b, which is setuid", "\"ignore\"");
    assertThat(message("half")).contains("only 1 of 2 ranks, and not on rank 1");
    assertThat(message("elsewhere")).contains("srun started its program where Valgrind cannot");
  }

  @Test
  void theRanksOfSrunAreCountedWithAndWithoutTheWrapper() throws IOException {
    Tools.requireSlurm();
    project.scenario(
        "s",
        """
        runtime: slurm
        nodes: 1
        exclusive: false
        build: cc -O1 -g -DNAME=in_the_job -o a places.c && cc -O1 -g -DNAME=in_a_step -o b places.c && cc -O1 -g -DNAME=unwrapped -o c places.c
        command: ./a && srun -n 1 "$RANKSUM_WORK" ./b && srun -n 1 ./c
        """
            + WORK);
    expectOnce("in_the_job in_a_step unwrapped");
  }

  @Test
  void anMpiThatIsLinkedStaticallyIsNamed() throws IOException {
    Tools.require("mpicc.mpich");
    beside(
        "static",
        """
        ranks: 2
        launcher: mpirun.mpich
        build: mpicc.mpich -c job.c && cc -o job job.o -l:libmpich.a $(pkg-config --static --libs mpich | sed 's/-lmpich //')
        mpi: ./job
        """
            + WORK);
    project.ranksum("run").expect(FAILED, "./job on rank", "has MPI linked statically");
  }

  @Test
  void valgrindGetsALimitOnFilesThatItCanWorkWithAndAsksNoServer() throws IOException {
    project.write(
        "scenarios/s/look.c",
        """
        #include <stdlib.h>
        #include <unistd.h>
        #include <valgrind/valgrind.h>
        int main(void) {
          return RUNNING_ON_VALGRIND && (getenv("DEBUGINFOD_URLS") || sysconf(_SC_OPEN_MAX) > 16384);
        }
        """);
    project.scenario(
        "s",
        "env: {DEBUGINFOD_URLS: 'file:///none'}\nbuild: cc -o look look.c\ncommand: ./look\n"
            + WORK);
    project.ranksum("run").expect(OK, "1 new");
  }

  @Test
  void theProbeIsPutBackOrNamesTheRankThatItCannotSee() throws IOException {
    Tools.require("mpicc.mpich");
    project
        .write("scenarios/s/reset", "#!/bin/sh\nLD_PRELOAD=libm.so.6 exec \"$@\"\n")
        .toFile()
        .setExecutable(true);
    project.write(
        "ranksum.yaml",
        """
        defaults:
          repetitions: 1
          warmup: 0
          timeout: 1m
          build: mpicc.mpich -o job job.c && cc -DNAME=a -static -o static places.c
          collect: {format: probe, compiler: mpicc.mpich}
        """);
    String job = "mpirun.mpich -n 1 \"$RANKSUM_PROBE\" ";
    beside("rank", "ranks: 1\nlauncher: mpirun.mpich\nmpi: './job : -n 1 ./reset ./job'");
    beside("second", "command: " + job + "./job; " + job + "./reset ./job || true");
    beside("script", "command: " + job + "sh -c './job; env -i ./job'");
    beside("static", "command: " + job + "./job; " + job + "./static");
    beside("tool", "command: " + job + "sh -c 'env -i cat /dev/null; ./job'");
    project.ranksum("run").expect(FAILED);
    assertThat(project.metric("rank[ranks=1]", "MPI_Init", "calls").get("current").asInt())
        .isEqualTo(2);
    for (String name : List.of("second", "script")) {
      assertThat(project.result(name).get("metrics").toString()).contains("\"job\":\"2\"");
    }
    assertThat(message("static")).contains("./static on rank 0 made no MPI_Init", "static binary");
    assertThat(project.verdict("tool")).isEqualTo("new");
  }

  @ParameterizedTest
  @CsvSource({"one", "many"})
  void theProbeCountsWhatIsSpawnedAsAJobOfItsOwn(String way) throws IOException {
    Tools.require("mpicc.openmpi");
    project.scenario(
        "s",
        """
        ranks: 1
        launcher: mpirun.openmpi
        launcher_args: --oversubscribe
        repetitions: 1
        warmup: 0
        build: mpicc.openmpi -o job job.c
        collect: {format: probe}
        mpi: ./job\s"""
            + way);
    project.runAndApprove("--gate=exact");
    assertThat(project.baselines().toString()).containsPattern("MPI_Comm_disconnect\\S*job=2");
  }

  @ParameterizedTest
  @CsvSource({"mpich,OK", "openmpi5,FAILED"})
  void aCallAfterFinalizeIsCountedOrFailsTheCase(String mpi, ExitCode outcome) throws IOException {
    Tools.require("mpicc." + mpi);
    project.write(
        "scenarios/s/late.c",
        """
        #include <mpi.h>
        int main(void) {
          MPI_Session session;
          MPI_Group group;
          MPI_Comm comm;
          MPI_Init(0, 0);
          MPI_Session_init(MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &session);
          MPI_Group_from_session_pset(session, "mpi://WORLD", &group);
          MPI_Comm_create_from_group(group, "late", MPI_INFO_NULL, MPI_ERRORS_ARE_FATAL, &comm);
          MPI_Finalize();
          MPI_Barrier(comm);
          MPI_Comm_free(&comm);
          return MPI_Session_finalize(&session);
        }
        """);
    project.scenario(
        "s",
        "ranks: 1\nlauncher: mpirun.MPI\nrepetitions: 1\nwarmup: 0\nbuild: mpicc.MPI -o late late.c\nmpi: ./late\ncollect: {format: probe}"
            .replace("MPI", mpi));
    project.ranksum("run").expect(outcome);
    assertThat(project.result("s[ranks=1]").toString())
        .contains(outcome == OK ? "MPI_Barrier" : "MPI_Barrier is called after MPI_Finalize");
  }

  @Test
  void aJobThatLosesTheProbeIsMissingAndNotImproved() throws IOException {
    Tools.require("mpicc.mpich");
    project.scenario(
        "s",
        """
        repetitions: 1
        warmup: 0
        build: mpicc.mpich -o job job.c
        command: mpirun.mpich -n 1 "$RANKSUM_PROBE" ./job; mpirun.mpich -np 1 "$RANKSUM_PROBE" ./job
        collect: {format: probe, compiler: mpicc.mpich}
        """);
    project.runAndApprove("--gate=exact");
    project.replace("scenarios/s/s.scenario.yaml", "-np 1 \"$RANKSUM_PROBE\"", "-np 1");
    project.ranksum("run", "--gate=exact").expect(FAILED, "[job=2]", "was not measured");
  }
}
