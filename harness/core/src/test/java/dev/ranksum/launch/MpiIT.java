package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.launch.container.ContainerEngine;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Real MPI programs, under both MPIs and in a real container. */
class MpiIT {
  private static final String STUCK =
      """
      #include <mpi.h>
      #include <signal.h>
      #include <stdio.h>
      #include <unistd.h>
      int main(int argc, char **argv) {
        int rank;
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        if (rank == 1 && argc > 2) raise(SIGSEGV);
        signal(SIGTERM, SIG_IGN);
        signal(SIGINT, SIG_IGN);
        for (;;) pause();
      }
      """;

  private final String mark = UUID.randomUUID().toString();
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  /** The defaults that make scenarios run under one MPI, or in the container. */
  static String place(String name) {
    if (name.equals("container")) {
      return "runtime: container, image: " + Tools.requireImage();
    }
    Tools.require("mpicc." + name);
    return "launcher: mpirun.MPI, setup: 'mpicc() { mpicc.MPI \"$@\"; }; mpirun() { mpirun.MPI \"$@\"; }'"
        .replace("MPI", name);
  }

  private void stuck(String place, String rest) throws IOException {
    project.write("ranksum.yaml", "defaults: {" + place(place) + "}");
    project.write("scenarios/stuck/stuck.c", STUCK);
    project.scenario(
        "stuck",
        "ranks: 2\nbuild: mpicc -Wall -Werror -o stuck stuck.c\nmpi: ./stuck " + mark + rest);
  }

  private List<ProcessHandle> ranks() {
    return Tools.processesWith(mark).stream()
        .filter(process -> process.info().command().orElse("").contains("/stuck"))
        .toList();
  }

  private void assertNothingIsLeft(String place) throws Exception {
    Tools.await(() -> ranks().isEmpty());
    if (place.equals("container")) {
      try (ContainerEngine engine = ContainerEngine.connect()) {
        assertThat(engine.client().listContainersCmd().withShowAll(true).exec())
            .noneMatch(
                container ->
                    container
                        .getLabels()
                        .get("dev.ranksum.case")
                        .matches("(stuck|heat|messages)\\[.*"));
      }
    }
  }

  @ParameterizedTest
  @CsvSource({"openmpi,Open MPI 4", "mpich,MPICH 4", "openmpi5,Open MPI 5", "mpich5,MPICH"})
  void theShippedBaselinesHoldUnderEachMpi(String mpi, String title) throws IOException {
    project.ship("heat", "messages", "checkpoint", "wave");
    project.write("ranksum.yaml", "defaults: {" + place(mpi) + ", repetitions: 1, warmup: 0}");
    project
        .ranksum(
            "run",
            "--gate",
            "exact,result",
            "--filter",
            "heat[*ranks=2]",
            "--filter",
            "messages",
            "--filter",
            "checkpoint",
            "--filter",
            "wave[*restart=no]")
        .expect(OK, "5 passed");
    assertThat(project.results().at("/tools/mpi").asText()).startsWith(title);
    assertThat(project.results().get("testbed").asText())
        .contains("-local-" + mpi.replace("5", ""));
  }

  @Test
  void aHostWithoutMpiSkipsTheShippedScenariosOrRunsThemInAContainer() throws Exception {
    String image = Tools.requireImage();
    project.ship("heat", "messages");
    Files.delete(project.root.resolve("scenarios/heat/heat-simulated.scenario.yaml"));
    for (List<String> options :
        List.of(
            List.<String>of(), List.of("--runtime", "container", "--build-arg", "BASE=" + image))) {
      ProcessBuilder run =
          project.process(
              List.of(), Stream.concat(Stream.of("run"), options.stream()).toArray(String[]::new));
      run.environment().put("PATH", project.root.resolve("empty").toString());
      Sandbox.finish(run)
          .expect(
              options.isEmpty() ? FAILED : OK,
              options.isEmpty() ? "needs mpicc, mpirun" : "4 passed");
    }
    assertThat(project.results().get("testbed").asText()).contains("-container-openmpi");
    assertNothingIsLeft("container");
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich", "container"})
  void aCrashedRankFailsTheCase(String place) throws Exception {
    stuck(place, " crash | tee log");
    project.ranksum("run").expect(FAILED, "repetition 1 failed with exit code", "signal 11");
    assertNothingIsLeft(place);
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich", "container"})
  void aTimeoutLeavesNoRank(String place) throws Exception {
    stuck(place, "\ntimeout: 2s");
    project.ranksum("run").expect(FAILED, "timed out after 2 s");
    assertNothingIsLeft(place);
  }

  @ParameterizedTest
  @CsvSource({"openmpi,TERM,143", "mpich,INT,130", "container,TERM,143"})
  void aSignalLeavesNoRankAndNoGreenReport(String place, String signal, int exitCode)
      throws Exception {
    stuck(place, "");
    ProcessBuilder builder = project.process(List.of(), "run");
    // A background job inherits an ignored SIGINT, which Java would keep ignoring.
    builder.command().addAll(0, List.of("env", "--default-signal=INT"));
    Process run = builder.start();
    Tools.await(() -> ranks().size() == 2 || !run.isAlive());
    new ProcessBuilder("sh", "-c", "kill -" + signal + " " + run.pid()).start().waitFor();
    Sandbox.finish(builder, run).expectStatus(exitCode, "interrupted");
    assertThat(project.verdict("stuck[ranks=2]")).isEqualTo("failed");
    assertNothingIsLeft(place);
  }

  @Test
  void doctorTriesMpiAndTheEngine() {
    Tools.requireImage();
    Tools.require("mpicc");
    Tools.require("valgrind");
    project
        .ranksum("doctor")
        .expect(
            OK,
            "compiles and runs 2 ranks",
            "Podman",
            "is compiled with mpicc",
            "is counted by valgrind-3");
  }
}
