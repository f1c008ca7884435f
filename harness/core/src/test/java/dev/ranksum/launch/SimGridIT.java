package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.BAD_INPUT;
import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.testing.MpiuseFiles;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SimGridIT {
  private static final String PING =
      "0 init\n0 compute 1e9\n0 isend 1 7 1000 0\n0 wait 0 1 7\n0 allreduce 10 0 0\n0 finalize\n1 init\n1 recv 0 7 1000 0\n1 allreduce 10 0 0\n1 finalize\n";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    Tools.require("smpirun");
    project = new Sandbox(folder.resolve("with a blank"));
  }

  private double replay(String trace, String keys) throws IOException {
    project.write("scenarios/s/trace.txt", trace);
    project.scenario("s", "replay: trace.txt\n" + keys);
    project.ranksum("run").expect(OK);
    return total();
  }

  private double total() throws IOException {
    return project.metric("s", "total", "time").get("current").asDouble();
  }

  @ParameterizedTest
  @ValueSource(strings = {"local", "container"})
  void aReplayYieldsTimesCallsAndBytesAndGatesExactly(String place) throws IOException {
    String keys =
        "platform: {speed: 2Gf}\n"
            + (place.equals("local") ? "" : "runtime: container\nimage: " + Tools.requireImage());
    assertThat(replay(PING, keys)).isBetween(0.5, 0.501);
    assertThat(project.metric("s", "isend", "bytes").get("current").asInt()).isEqualTo(8000);
    assertThat(project.metric("s", "compute", "time").get("current").asDouble()).isEqualTo(0.5);
    project.ranksum("approve").expect(OK);
    project.write("scenarios/s/trace.txt", PING.replace("1e9", "1.001e9"));
    project.ranksum("run").expect(REGRESSED, "total time", "mostly in compute");
  }

  @Test
  void olderDialectsAndOtherLayoutsGiveTheSameTime() throws IOException {
    double time = replay(PING, "");
    assertThat(
            replay(
                PING.replace("isend 1 7", "Isend 1")
                    .replace("wait 0 1 7", "wait")
                    .replace("recv 0 7", "recv 0")
                    .replace("allreduce", "allReduce")
                    .replace("\n", " \r\n")
                    .strip(),
                ""))
        .isEqualTo(time);
    project
        .ranksum("trace", "upgrade", "scenarios/s/trace.txt", "--output", "scenarios/s/new")
        .expect(OK, "10 actions on 2 ranks");
    project
        .ranksum("trace", "upgrade", "scenarios/s/trace.txt", "--output", "scenarios/s/new")
        .expect(BAD_INPUT, "nothing is overwritten");
    project.write("scenarios/s/split/r10.txt", PING.substring(0, PING.indexOf("1 init")));
    project.write("scenarios/s/split/r1.txt", PING.substring(PING.indexOf("1 init")));
    for (String named : List.of("new/index.txt", "new", "split", "split/r*.txt")) {
      project.scenario("s", "replay: " + named);
      project.ranksum("run").expect(OK);
      assertThat(total()).as(named).isEqualTo(time);
    }
  }

  @Test
  void aCheckSeesTheLogOfAReplayWhoseTimesStayTheSame() throws IOException {
    replay(PING, "");
    project.ranksum("approve").expect(OK);
    replay(PING, "checks: [{stderr: 'VERBOSE. 0 compute'}]");
    assertThat(project.metric("s", "compute", "time").get("verdict").asText()).isEqualTo("passed");
    project.scenario("s", "replay: trace.txt\nchecks: [{absent: compute}]");
    project.ranksum("run").expect(FAILED, "compute");
  }

  @Test
  void aDeadlockFailsTheCaseAndNamesTheRanksThatWait() throws IOException {
    project.write(
        "scenarios/s/trace.txt",
        "0 init\n0 finalize\n1 recv 2 0 1 0\n1 send 2 0 1 0\n2 recv 1 0 1 0\n2 send 1 0 1 0\n");
    project.scenario("s", "replay: trace.txt");
    project.ranksum("run").expect(FAILED, "deadlock", "1, 2 wait");
  }

  @Test
  void anotherVersionIsCountedAgainAndAnotherPlatformNeedsApproving() throws Exception {
    replay(PING, "");
    project.ranksum("approve").expect(OK);
    project.replace("baselines/portable/s.json", "SimGrid 3", "SimGrid 2");
    project.ranksum("run").expect(FAIL_ON, "inconclusive", "its baseline is from SimGrid 2");
    project.write(".gitignore", "reports/");
    project.git("init");
    project.commit();
    project.ranksum("run").expect(OK, "1 passed");
    project.scenario("s", "replay: trace.txt\nplatform: {speed: 1Gf}");
    project.ranksum("run").expect(FAIL_ON, "says nothing of the code");
    project.ranksum("approve").expect(OK);
    project.ranksum("run").expect(OK, "1 passed");
  }

  @Test
  void swiftLogsOfOneStepAreReplayed() throws IOException {
    Path logs = project.root.resolve("scenarios/s/logs");
    for (int rank = 0; rank < 4; rank++) {
      MpiuseFiles.write(
          logs,
          rank,
          3,
          List.of(
              new MpiuseFiles.Request(true, (rank + 1) % 4, "xv", 5, 4096),
              new MpiuseFiles.Request(false, (rank + 3) % 4, "xv", 5, 4096)));
    }
    project.scenario("s", "replay: logs");
    project.ranksum("run").expect(FAILED, "tick_rate");
    project.scenario("s", "replay: logs\ntick_rate: 1kHz");
    project.ranksum("run").expect(OK);
    assertThat(total()).isBetween(2.0, 2.001);
    assertThat(project.metric("s", "isend", "bytes").get("current").asInt()).isEqualTo(4 * 4096);
    Files.delete(logs.resolve("mpiuse_report-rank1-step3.dat"));
    Files.delete(logs.resolve("mpiuse_report-rank3-step3.dat"));
    project.ranksum("run").expect(FAILED, "no log of rank 1, 3");
  }

  private void solver(String ranks) throws IOException {
    project.write(
        "scenarios/s/heat.c", Files.readString(Sandbox.CHECKOUT.resolve("scenarios/heat/heat.c")));
    project.scenario(
        "s",
        Files.readString(Sandbox.CHECKOUT.resolve("scenarios/heat/heat-simulated.scenario.yaml"))
                .replace("[16, 128, 1024]", ranks)
            + "collect: [{format: regex, pattern: 'residual = (?<value>.*)', kind: result}]\n");
  }

  @Test
  void aLoopOnRankZeroIsRedAtAThousandRanksAndNamed() throws IOException {
    solver("[2, 1024]");
    project.runAndApprove();
    assertThat(project.metric("s[ranks=1024]", "allreduce", "bytes").get("current").asInt())
        .isEqualTo(8 * 1024);
    project.replace(
        "scenarios/s/heat.c",
        "MPI_Allreduce(&value, &sum, 1, MPI_DOUBLE, MPI_SUM, MPI_COMM_WORLD);",
        """
        int rank, ranks;
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &ranks);
        sum = value;
        if (rank > 0) MPI_Send(&value, 1, MPI_DOUBLE, 0, 1, MPI_COMM_WORLD);
        for (int from = 1; rank == 0 && from < ranks; from++) {
          MPI_Recv(&value, 1, MPI_DOUBLE, from, 1, MPI_COMM_WORLD, MPI_STATUS_IGNORE);
          sum += value;
        }
        MPI_Bcast(&sum, 1, MPI_DOUBLE, 0, MPI_COMM_WORLD);
        """);
    project.ranksum("run").expect(REGRESSED);
    assertThat(project.result("s[ranks=1024]").get("message").asText())
        .startsWith("recv calls 0 -> 1023, on rank 0 of 1024");
    assertThat(project.metric("s[ranks=1024]", "total", "efficiency").get("verdict").asText())
        .isEqualTo("regressed");
  }

  @ParameterizedTest
  @CsvSource({"yes,timed,3", "no,exact,1"})
  void aTimeThatIncludesRealComputationIsATiming(String option, String kind, int samples)
      throws IOException {
    solver("[2, 4]");
    project.replace(
        "scenarios/s/s.scenario.yaml",
        "simgrid: {",
        "simgrid: {smpi/simulate-computation: " + option + ", ");
    project.ranksum("run").expect(OK);
    JsonNode total = project.metric("s[ranks=2]", "total", "time");
    assertThat(total.get("kind").asText()).isEqualTo(kind);
    assertThat(project.result("s[ranks=2]").get("repetitions").asInt())
        .isGreaterThanOrEqualTo(samples);
  }

  @Test
  void aRecordedTraceCanBeReplayed() throws IOException {
    solver("[2, 4]");
    project.ranksum("trace", "record", "s").expect(BAD_INPUT, "matches 2 cases");
    project
        .ranksum("trace", "record", "s[ranks=4]", "--output", "scenarios/r/trace")
        .expect(OK, "ready to replay");
    project.scenario("r", "replay: trace");
    project.ranksum("run").expect(OK);
    for (String measure : List.of("calls", "bytes")) {
      assertThat(project.metric("r", "isend", measure).get("current"))
          .isEqualTo(project.metric("s[ranks=4]", "isend", measure).get("current"));
    }
  }

  @ParameterizedTest
  @CsvSource({
    "actions_bcast.txt,19.692506",
    "split_traces,13.622360",
    "actions_barrier.txt,2.573164",
    "actions_with_isend.txt,39.320741",
    "actions_allreduce.txt,13.139083",
    "actions_alltoall.txt,0.007159",
    "actions_alltoallv.txt,0.006944",
    "actions_allgatherv.txt,2.001913",
    "actions_waitall.txt,0.006258",
    "../smpi_replay.txt,9135.460267",
    "../../2018-06-camelcase-tagged/smpi_replay.txt,9135.460267",
    "../../2018-06-camelcase-tagged/replay/actions_allReduce.txt,13.139083",
    "../../2018-06-camelcase-tagged/replay/actions_with_isend.txt,39.320741",
    "../../2018-06-camelcase-tagged/replay/actions_alltoallv.txt,0.006944",
    "../../v3.19.1-untagged/replay/actions_with_isend.txt,39.320741",
    "../../v3.19.1-untagged/replay/actions_waitall.txt,0.006258",
    "../../v3.19.1-untagged/replay/actions_alltoallv.txt,0.006944"
  })
  void simGridsOwnTracesTakeTheirPublishedTimes(String trace, double seconds) throws IOException {
    String samples = System.getenv("RANKSUM_SAMPLES");
    Assumptions.assumeTrue(samples != null, "needs RANKSUM_SAMPLES");
    Path folder = Path.of(samples, "simgrid-ti/v3.32");
    project.scenario(
        "s",
        "replay: "
            + folder.resolve("replay/" + trace)
            + "\nplatform: "
            + folder.resolve("small_platform.xml")
            + "\nhostfile: "
            + folder.resolve("hostfile"));
    project.ranksum("run").expect(OK);
    assertThat(total()).isEqualTo(seconds);
  }
}
