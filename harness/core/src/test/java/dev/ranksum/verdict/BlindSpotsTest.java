package dev.ranksum.verdict;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.ranksum.model.baseline.FirstProbe;
import dev.ranksum.model.metric.Labels;
import dev.ranksum.model.metric.MetricKey;
import dev.ranksum.model.metric.Reduce;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Records stand for the program here, since the first probe cannot be run. */
class BlindSpotsTest {
  private static final String SEEN = "call MPI_Send 1 8 0\ncall MPI_Send_init 1 0 0\n";
  private static final String UNSEEN =
      "call MPI_Allreduce_init 1 0 0\ncall MPI_Psend_init 1 0 0\nfinalize\ncall MPI_Send 1 8 0\n";

  @TempDir Path folder;
  private Sandbox project;

  private void record(int totalBytes, String calls) throws IOException {
    project.write(
        "scenarios/s/record.txt",
        "ranksum-probe 2 ranks 1\nrank 0 9 6 8 4 0 0\npeer 0 2 %d\ncall MPI_Start 2 %d 0\n%send\n"
            .formatted(totalBytes, totalBytes, calls));
  }

  private void approveAsTheFirstProbeDid() throws IOException {
    Tools.require("mpicc");
    project = new Sandbox(folder);
    project.scenario(
        "s",
        "repetitions: 1\nwarmup: 0\ncommand: cp record.txt ranksum-probe.1.txt\ncollect: {format: probe}\ntolerances: [{kind: timed, gate: false}]");
    record(16, SEEN);
    project.runAndApprove();
    project.replace("baselines/portable/s.json", ", \"probe 2\"", "");
  }

  @Test
  void whatItMissedIsNewUntilItIsApproved() throws IOException {
    approveAsTheFirstProbeDid();
    record(80, SEEN + UNSEEN);
    project.ranksum("run").expect(OK);
    assertThat(project.metric("s", "MPI_Allreduce_init", "calls").get("verdict").asText())
        .isEqualTo("new");
    assertThat(project.metric("s", "MPI_Start", "bytes").get("verdict").asText()).isEqualTo("new");

    project.ranksum("approve").expect(OK);
    project.ranksum("run", "--fail-on", "new").expect(OK);
    record(80, SEEN + "call MPI_Bcast_init 1 0 0\n" + UNSEEN);
    project.ranksum("run").expect(REGRESSED, "MPI_Bcast_init calls 0 -> 1");
  }

  @Test
  void whatItSawStaysGated() throws IOException {
    approveAsTheFirstProbeDid();
    record(80, SEEN + "call MPI_Buffer_detach 1 0 0\n");
    project.ranksum("run").expect(REGRESSED, "MPI_Start bytes");
    record(16, SEEN + "call MPI_Ssend_init 1 0 0\n" + UNSEEN);
    project.ranksum("run").expect(REGRESSED, "MPI_Ssend_init calls 0 -> 1");
  }

  @Test
  void aCollectiveExcusesNoRiseInMessagesToAPeer() throws IOException {
    approveAsTheFirstProbeDid();
    record(80, SEEN + "call MPI_Allreduce_init 1 0 0\n");
    project.ranksum("run").expect(REGRESSED, "16 B -> 80 B");
  }

  @Test
  void callsBeforeInitExcuseTheirOwnShareOfARise() throws IOException {
    approveAsTheFirstProbeDid();
    String calls =
        "call MPI_Send %d 24 0\ncall MPI_Send_init 1 0 0\ncall MPI_Bcast 1 4 0\nbefore_init\ncall MPI_Send 2 16 0\ncall MPI_Bcast 1 4 0\n";
    record(16, calls.formatted(3));
    project.ranksum("run").expect(OK);
    record(16, calls.formatted(4));
    project.ranksum("run").expect(REGRESSED, "MPI_Send calls 1 -> 4");
  }

  @Test
  void anApprovalByNameEndsTheExcuseThoughNothingMoved() throws IOException {
    approveAsTheFirstProbeDid();
    String before = project.read("baselines/portable/s.json");
    project.runAndApprove();
    assertThat(project.read("baselines/portable/s.json")).isEqualTo(before);
    project.ranksum("approve", "*").expect(OK);
    record(16, SEEN + "call MPI_Bcast_init 1 0 0\n");
    project.ranksum("run").expect(REGRESSED, "MPI_Bcast_init calls 0 -> 1");
  }

  @Test
  void resultsOfTheFirstProbeAreApprovedAsItsOwn() throws IOException {
    approveAsTheFirstProbeDid();
    record(16, SEEN + "call MPI_Barrier 1 0 0\n");
    project.ranksum("run").expect(REGRESSED);
    JsonNode results = project.results();
    assertThat(((ObjectNode) results.at("/cases/0/execution")).remove("probe")).isNotNull();
    Path old = project.write("old.json", results.toString());
    project.ranksum("approve", "--from", old.toString()).expect(OK, "MPI_Barrier");

    record(80, SEEN + "call MPI_Barrier 1 0 0\n" + UNSEEN);
    project.ranksum("run").expect(OK);
  }

  @Test
  void noFunctionThatItCountedIsTakenForMissed() {
    for (String name :
        "Init Init_thread Send_init Bsend_init Rsend_init Recv_init Start Sendrecv Comm_idup Comm_dup_with_info Comm_create_group Comm_disconnect Request_get_status File_set_info Win_attach Win_flush"
            .split(" ", -1)) {
      assertThat(FirstProbe.missed(new MetricKey("MPI_" + name, Labels.NONE, "calls", Reduce.SUM)))
          .as(name)
          .isFalse();
    }
  }
}
