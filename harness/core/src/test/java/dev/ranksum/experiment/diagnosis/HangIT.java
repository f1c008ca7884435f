package dev.ranksum.experiment.diagnosis;

import static dev.ranksum.model.ExitCode.FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real ranks that hang, crash, or only seem to. */
class HangIT {
  private static final String SOURCE = Resource.text(HangIT.class, "stuck.c");

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder);
    project.write("scenarios/s/stuck.c", SOURCE);
  }

  private static int lineOf(String name) {
    List<String> lines = SOURCE.lines().toList();
    return 1
        + IntStream.range(0, lines.size())
            .filter(i -> lines.get(i).endsWith("/* " + name + " */"))
            .findFirst()
            .orElseThrow();
  }

  private static String at(String name) {
    return "at stuck.c:" + lineOf(name);
  }

  /** Each mode is a case. */
  private void run(String mpi, String modes, String keys) throws IOException {
    Tools.require("mpicc." + mpi);
    project.scenario(
        "s",
        """
        ranks: 2
        repetitions: 1
        warmup: 0
        matrix: {mode: [%s]}
        launcher: mpirun.MPI
        build: mpicc.MPI -w -g -pthread -o stuck stuck.c
        mpi: ./stuck {{ mode }}
        """
                .formatted(modes)
                .replace("MPI", mpi)
            + keys);
    project.ranksum("run").expect(FAILED);
  }

  private String message(String mode) throws IOException {
    return project.result("s[mode=" + mode + ",ranks=2]").get("message").asText();
  }

  private String log(String mode) throws IOException {
    return project.read("reports/latest/logs/s.mode=" + mode + ",ranks=2.log");
  }

  /** The jobs run side by side, so that their watches must also keep apart. */
  private void runAtOnce(String mpi, String modes) throws IOException {
    Tools.require("mpicc." + mpi);
    project.scenario(
        "s",
        """
        repetitions: 1
        warmup: 0
        build: mpicc.MPI -w -g -pthread -o stuck stuck.c
        command: |
          for mode in %s; do
            TMPDIR=$TMPDIR/$mode; mkdir $TMPDIR
            { mpirun.MPI -n 2 "$RANKSUM_WRAP" ./stuck $mode >/dev/null 2>&1 && echo $mode ends || echo $mode is ended; } &
            TMPDIR=${TMPDIR%%/*}
          done
          wait
        collect: {format: probe, compiler: mpicc.MPI}
        """
            .formatted(modes)
            .replace("MPI", mpi));
    project.ranksum("run").expect(FAILED, "deadlock");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void onlyTheJobsThatCannotGoOnAreEnded(String mpi) throws IOException {
    List<String> stuck = List.of("sends", "requests", "collectives", "threads-idle");
    List<String> slow = List.of("sleep", "threads", "reduction", "transfer", "mend");
    runAtOnce(mpi, String.join(" ", stuck) + " " + String.join(" ", slow));
    assertThat(project.read("reports/latest/logs/s.log").lines())
        .containsAll(stuck.stream().map(mode -> mode + " is ended").toList())
        .containsAll(slow.stream().map(mode -> mode + " ends").toList());
  }

  @Test
  void aDeadlockAndEachKindOfCrashNameTheirLines() throws IOException {
    run(
        "mpich5",
        "mixed, free, overflow, handler, abort, error, exit, stop",
        "collect: [probe, work]");
    assertThat(message("mixed"))
        .contains(
            "deadlock: rank 0 waits in MPI_Allreduce %s; rank 1 waits in MPI_Recv from 0, tag 7, %s"
                .formatted(at("reduce"), at("receive")));
    assertThat(log("mixed")).contains("rank 1 has got this far", "main at scenarios/s/stuck.c:");
    assertThat(message("free"))
        .contains(
            "free(): invalid pointer. Rank 1 got SIGABRT (abort) "
                + at("free")
                + " in crash, called");
    assertThat(project.result("s[mode=free,ranks=2]").toString())
        .contains("\"line\":" + lineOf("free"));
    assertThat(project.read("reports/latest/cases/s.mode=free,ranks=2.html"))
        .contains("<pre tabindex=\"0\">rank 1 got SIGABRT");
    assertThat(message("overflow")).contains("(stack overflow)", at("descend"));
    assertThat(message("handler")).contains("own handler", "SIGSEGV", at("null"));
    assertThat(message("abort")).contains("rank 1 called MPI_Abort with code 5 " + at("abort"));
    assertThat(message("error")).contains("Invalid rank", "in MPI_Send " + at("error"));
    assertThat(message("exit")).contains("exited with code 4 before MPI_Finalize " + at("exit"));
    assertThat(message("stop"))
        .contains("ERROR: no mesh", "exited with code 0 before MPI_Finalize " + at("stop"));
  }

  @Test
  void withoutTheProbeTheCauseIsQuoted() throws IOException {
    run("openmpi5", "assert, error", "");
    assertThat(message("assert")).contains("Assertion `!is(\"assert\")' failed");
    assertThat(message("error")).contains("MPI_ERR_RANK");
  }

  @Test
  void aDeadlockAndATimeoutPlaceTheRanksOfTwoNodes() throws IOException {
    Tools.requireSlurm();
    String keys = "collect: probe\nruntime: slurm\nnodes: 2\n";
    run("openmpi", "sends", keys);
    assertThat(message("sends")).contains("deadlock: ranks 0-1 wait in MPI_Send " + at("send"));
    run("openmpi", "spin", keys + "timeout: 8s");
    assertThat(message("spin"))
        .contains(
            "timed out after 8 s: rank 0 polls with MPI_Iprobe " + at("poll"),
            "rank 1 computes " + at("spin"));
  }

  @Test
  void aDeadlockFailsATestThatIsMeantToFail() throws IOException {
    Tools.require("ctest");
    project.write(
        "ranksum.yaml",
        "builds: {app: {build: 'cmake {{ source_dir }} && mpicc -w -g -pthread {{ source_dir }}/scenarios/s/stuck.c'}}");
    project.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.22)
        project(small NONE)
        enable_testing()
        add_test(NAME hangs COMMAND mpirun -n 2 ./a.out requests)
        add_test(NAME aborts COMMAND mpirun -n 2 ./a.out abort)
        set_tests_properties(hangs aborts PROPERTIES WILL_FAIL ON)
        """);
    project.scenario("s", "ctest: app\nrepetitions: 1\nwarmup: 0\ncollect: probe");
    project
        .ranksum("run")
        .expect(
            FAILED,
            "the test hung in a deadlock: rank 0 waits in MPI_Waitall for MPI_Irecv from 1, tag 1",
            "rank 1 waits in MPI_Finalize " + at("finalize"));
    assertThat(project.verdict("s[test=aborts]")).isEqualTo("new");
  }
}
