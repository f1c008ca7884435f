package dev.ranksum.launch;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Shell;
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

/**
 * A real Slurm with two nodes. The timings are read from files, so that no verdict depends on the
 * load.
 */
class SlurmIT {
  static final String WHERE =
      """
      #include <mpi.h>
      #include <stdio.h>
      #include <stdlib.h>
      int main(int argc, char **argv) {
        int rank, ranks;
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &ranks);
        MPI_Barrier(MPI_COMM_WORLD);
        printf("rank %d of %d on %s\\n", rank, ranks, getenv("SLURMD_NODENAME"));
        return MPI_Finalize();
      }
      """;

  /** The two nodes share a host, so MPI must take them for strangers, and stay on loopback. */
  static final String NETWORK =
      "{UCX_NET_DEVICES: lo, UCX_TLS: 'tcp,self', OMPI_MCA_btl: 'tcp,self', OMPI_MCA_btl_tcp_if_include: lo, OMPI_MCA_oob_tcp_if_include: lo, HYDRA_IFACE: lo}";

  private final String name = "s" + UUID.randomUUID().toString().substring(0, 8);
  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    Tools.requireSlurm();
    project = new Sandbox(folder.resolve("with a blank"));
    project.write("ranksum.yaml", "defaults: {runtime: slurm, env: " + NETWORK + "}");
  }

  private static String shell(String script) throws Exception {
    Process shell =
        new ProcessBuilder("bash", "-c", script)
            .directory(Sandbox.CHECKOUT.toFile())
            .redirectErrorStream(true)
            .start();
    return new String(shell.getInputStream().readAllBytes(), UTF_8).strip();
  }

  /** A field of each job that this test has made. */
  private List<String> jobs(String field) throws Exception {
    return shell("squeue --noheader --states=all --format='%j " + field + "'")
        .lines()
        .filter(line -> line.contains(name))
        .map(line -> line.replaceFirst("\\S+ ", ""))
        .toList();
  }

  /** A scenario whose launches say that they run, and wait until they may end. */
  private void gated(String keys) throws IOException {
    project.scenario(
        name,
        """
        command: cd {{ source_dir }}; echo >> launches; until [ -e go ]; do sleep 0.1; done; echo n = 1
        collect: [{format: regex, pattern: 'n = (?<value>.*)', kind: exact}]
        """
            + keys);
  }

  private void awaitLaunch() throws Exception {
    Tools.await(() -> Files.exists(project.root.resolve("launches")));
  }

  @ParameterizedTest
  @CsvSource({
    "mpich,launcher_args: --mpi=pmi2,srun",
    "openmpi,launcher: mpirun.openmpi,mpirun.openmpi",
    "mpich,launcher: mpirun.mpich,mpirun.mpich"
  })
  void ranksRunOnBothNodesAndTheProbeSeesThem(String mpi, String launcher, String expected)
      throws Exception {
    project.write("scenarios/" + name + "/where.c", WHERE);
    project.scenario(
        name,
        "nodes: 2\nranks_per_node: 1\nrepetitions: 2\nbuild: mpicc."
            + mpi
            + " -o where where.c\nmpi: ./where\n"
            + launcher
            + "\ncollect: [{format: probe, compiler: mpicc."
            + mpi
            + "}]");
    project.ranksum("run").expect(OK, "1 new");
    assertThat(project.metric(name, "MPI_Barrier", "calls").get("current").asInt()).isEqualTo(2);
    assertThat(project.result(name).at("/execution/command").asText()).startsWith(expected);
    // Hydra hands every rank the first node's variables.
    assertThat(project.read("reports/latest/logs/" + name + ".log"))
        .contains(
            "rank 0 of 2 on n1", expected.endsWith("mpich") ? "rank 1 of 2" : "rank 1 of 2 on n2");
    assertThat(project.results().get("testbed").asText()).contains("-slurm-");
    assertThat(jobs("%N")).containsExactly("n[1-2]");
  }

  @ParameterizedTest
  @CsvSource({"nodes: 2,mpirun.openmpi", "'',mpirun.openmpi", "'',srun --mpi=none"})
  void eachRankSeesTheGpusOfAllRanksOnItsNode(String nodes, String launcher) throws Exception {
    project.scenario(
        name,
        nodes
            + "\nranks: 4\ngpus_per_rank: 1\nexclusive: false\nrepetitions: 1\nlauncher: "
            + launcher
            + "\nmpi: sh -c 'echo $SLURMD_NODENAME has $CUDA_VISIBLE_DEVICES.'"
            + "\nchecks: [{stdout: 'n1 has 0,1'}, {stdout: 'n2 has 0,1'}]");
    project.ranksum("run").expect(OK, "1 new");
  }

  @Test
  void oneJobHoldsBothSidesAndStopsEarlyWithTheTestbedsSetup() throws Exception {
    project.write(
        "ranksum.yaml",
        "testbeds: {cluster: {runtime: slurm, partition: short, account: physics, sbatch_args: [--comment, mine], setup: 'show() { cat \"$@\"; }'}}");
    project.write("scenarios/" + name + "/out.txt", "x = 1.000");
    project.scenario(
        name,
        "requires: show\nbuild: show out.txt > copy\ncommand: test -n \"$SLURM_JOB_ID\" && show copy\ncollect: [{format: regex, pattern: 'x = (?<value>.*)'}]");
    project.git("init", "-b", "main");
    project.commit();
    project.write("scenarios/" + name + "/out.txt", "x = 2.000");
    project
        .ranksum("run", "--testbed", "cluster", "--against", "main")
        .expect(REGRESSED, "1 s -> 2 s");
    assertThat(project.result(name).get("repetitions").asInt()).isEqualTo(10);
    assertThat(jobs("%P %a %k %l")).containsExactly("short physics mine 10:00");
  }

  @Test
  void casesQueueSideBySideUpToTheLimit() throws Exception {
    gated("matrix: {n: [1, 2, 3]}\nmax_jobs: 2\nrepetitions: 1");
    ProcessBuilder builder = project.process(List.of(), "run");
    Process run = builder.start();
    Tools.await(
        () ->
            Files.exists(project.root.resolve("launches"))
                && project.read("launches").length() == 2);
    assertThat(jobs("%N")).containsExactlyInAnyOrder("n1", "n2");
    project.write("go", "");
    Sandbox.finish(builder, run).expect(OK, "3 new");
  }

  @Test
  void aDryRunPrintsTheScriptAndItsCostAndSubmitsNothing() throws Exception {
    gated("nodes: 2\nranks_per_node: 2\nqos: debug\nrepetitions: 2\ntimeout: 14m15s");
    project
        .ranksum("run", "--dry-run")
        .expect(
            OK,
            "#SBATCH --nodes=2",
            "#SBATCH --time=30",
            "#SBATCH --qos=debug",
            "--no-requeue",
            "at most 1 node-hours");
    assertThat(jobs("%i")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "partition: nowhere|refused the job: invalid partition",
        "partition: short\\ntime_limit: 1h|can never start (Partition",
        "sbatch_args: --hold\\nqueue_timeout: 2s|raise \"queue_timeout\"",
        "timeout: 1s|timed out after 1 s"
      })
  void aJobThatCannotRunFailsItsCaseAndLeavesTheQueue(String keys, String message)
      throws Exception {
    gated(keys.replace("\\n", "\n"));
    project.ranksum("run").expect(FAILED, message);
    Tools.await(() -> jobs("%T").stream().allMatch(state -> state.matches("CANCELLED|COMPLETED")));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "scancel $job|was cancelled",
        "scontrol update job $job EndTime=now+1|reached its time limit",
        "scontrol update nodename=n2 state=down reason=test; scontrol update nodename=n2 state=resume|lost a node"
      })
  void aJobThatIsTakenAwayFailsItsCaseWithTheCause(String fault, String message) throws Exception {
    gated("nodes: 2");
    ProcessBuilder builder = project.process(List.of(), "run");
    Process run = builder.start();
    awaitLaunch();
    shell("job=" + jobs("%i").get(0) + "; " + fault);
    Sandbox.finish(builder, run).expect(FAILED, message);
  }

  @Test
  void aControllerThatIsAwayForAWhileCostsOnlyTime() throws Exception {
    gated("repetitions: 1");
    project.write("go", "");
    ProcessBuilder builder = project.process(List.of(), "run");
    Process run;
    shell(". harness/scripts/slurm.sh; stop_daemon controller");
    try {
      run = builder.start();
      Tools.await(
          () -> Files.readString(builder.redirectOutput().file().toPath()).contains("asked again"));
    } finally {
      shell(". harness/scripts/slurm.sh; PATH=$PATH:/usr/sbin start_controller");
    }
    Sandbox.finish(builder, run).expect(OK, "1 new");
    assertThat(jobs("%i")).hasSize(1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"run", "resume"})
  void ctrlCCancelsRunningAndQueuedJobs(String command) throws Exception {
    gated("nodes: 2\nmatrix: {n: [1, 2]}");
    if (command.equals("resume")) {
      Sandbox.finish(project.process(List.of(), "run", "--detach")).expect(OK);
    }
    ProcessBuilder builder = project.process(List.of(), command);
    builder.command().addAll(0, List.of("env", "--default-signal=INT"));
    Process process = builder.start();
    awaitLaunch();
    Tools.await(
        () ->
            jobs("%i").size() == 2
                && Files.readString(builder.redirectOutput().file().toPath())
                    .contains("is running"));
    shell("kill -INT " + process.pid());
    Sandbox.finish(builder, process)
        .expectStatus(command.equals("run") ? 130 : FAILED.number(), "interrupted");
    Tools.await(() -> jobs("%T").equals(List.of("CANCELLED", "CANCELLED")));
  }

  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void aDetachedRunOutlivesItsShellAndEvenItsProcessAndSubmitsNothingTwice(boolean killed)
      throws Exception {
    gated("repetitions: 3\nbuild: echo >> {{ source_dir }}/builds");
    Sandbox.finish(project.process(List.of(), "run", "--detach", "--filter", name))
        .expect(OK, "Nothing is judged yet");
    awaitLaunch();
    if (killed) {
      Tools.processesWith(name).stream()
          .filter(process -> process.info().command().orElse("").endsWith("java"))
          .forEach(ProcessHandle::destroyForcibly);
    }
    project.write("go", "");
    Tools.await(() -> jobs("%T").equals(List.of("COMPLETED")));
    for (int time = 0; time < 2; time++) {
      Sandbox.finish(project.process(List.of(), "resume")).expect(OK, "1 new");
    }
    assertThat(jobs("%i")).hasSize(1);
    assertThat(project.read("builds")).hasSize(1);
    assertThat(project.read("launches")).hasSize(killed ? 6 : 3);
    project.ranksum("approve").expect(OK, "new main value");
  }

  @ParameterizedTest
  @ValueSource(strings = {"salloc --nodes=2", "sbatch --wait --nodes=2 --output=job.txt"})
  void insideAnAllocationThatIsUsed(String allocate) throws Exception {
    project.write("scenarios/" + name + "/where.c", WHERE);
    project.scenario(
        name,
        "nodes: 2\nrepetitions: 1\nbuild: mpicc.openmpi -o where where.c\nlauncher: mpirun.openmpi\nmpi: ./where\nchecks: [{stdout: 1 of 2 on n2}]");
    ProcessBuilder builder = project.process(List.of(), "run");
    Path script = project.write("inside.sh", "#!/bin/sh\n" + Shell.join(builder.command()));
    script.toFile().setExecutable(true);
    Sandbox.finish(
            builder.command(
                Stream.concat(Stream.of(allocate.split(" ", -1)), Stream.of(script.toString()))
                    .toList()))
        .expect(OK);
    assertThat(project.verdict(name)).isEqualTo("new");
    assertThat(jobs("%i")).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1,openmpi", "2,mpich"})
  void anApptainerImageHoldsTheBuildAndTheRanks(int nodes, String mpi) throws Exception {
    project.write("scenarios/" + name + "/where.c", WHERE);
    project.scenario(
        name,
        "image: "
            + Tools.requireApptainerImage()
            + "\nranks: 2\nnodes: "
            + nodes
            + "\nrepetitions: 1\nlauncher: mpirun."
            + mpi
            + "\nbuild: test -n \"$APPTAINER_CONTAINER\" && mpicc."
            + mpi
            + " -o where where.c\nmpi: sh -c 'test -n \"$APPTAINER_CONTAINER\" && exec ./where'"
            + "\ncollect: [{format: probe}]\nchecks: [{stdout: 1 of 2"
            + (nodes == 2 ? " on n2" : "")
            + "}]");
    project.ranksum("run").expect(OK, "1 new");
  }
}
