package dev.ranksum.launch.batch;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedClass;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * What every scheduler must do, on each real one that is at hand. The timings are read from files,
 * so that no verdict depends on the load.
 */
@ParameterizedClass
@MethodSource("dev.ranksum.launch.batch.Cluster#toTest")
class SchedulerContractIT {
  private final Cluster cluster;
  private ClusterProject project;
  private Sandbox sandbox;
  private String name;

  SchedulerContractIT(Cluster cluster) {
    this.cluster = cluster;
  }

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    project = new ClusterProject(cluster, folder);
    sandbox = project.sandbox;
    name = project.name;
  }

  @ParameterizedTest
  @ValueSource(strings = {"openmpi", "mpich"})
  void ranksRunOnBothNodesAndTheProbeSeesThem(String mpi) throws Exception {
    project.scenario(
        """
        nodes: 2
        ranks_per_node: 1
        repetitions: 2
        build: mpicc.MPI -o where where.c
        mpi: ./where
        launcher: mpirun.MPI
        collect: [{format: probe, compiler: mpicc.MPI}]
        """
            .replace("MPI", mpi));
    sandbox.ranksum("run").expect(OK, "1 new");
    assertThat(sandbox.metric(name, "MPI_Barrier", "calls").get("current").asInt()).isEqualTo(2);
    String log = sandbox.read("reports/latest/logs/" + name + ".log");
    assertThat(log).contains("rank 0 of 2", "rank 1 of 2");
    // Slurm's nodes differ only by a variable, and Hydra hands every rank that of the first.
    if (cluster != Cluster.SLURM || mpi.equals("openmpi")) {
      assertThat(log).contains("of 2 on n1", "of 2 on n2");
    }
    assertThat(sandbox.results().get("testbed").asText()).contains("-" + cluster.runtime() + "-");
    assertThat(project.jobs()).hasSize(1);
  }

  @Test
  void oneJobHoldsBothSidesAndStopsEarlyWithTheTestbedsSetup() throws Exception {
    sandbox.write(
        "ranksum.yaml",
        "testbeds: {cluster: {runtime: "
            + cluster.runtime()
            + ", setup: 'show() { cat \"$@\"; }'}}");
    sandbox.write("scenarios/" + name + "/out.txt", "x = 1.000");
    project.scenario(
        """
        requires: show
        build: show out.txt > copy
        command: test -n "$SLURM_JOB_ID$JOB_ID$PBS_JOBID$FLUX_ENCLOSING_ID" && show copy
        collect: [{format: regex, pattern: 'x = (?<value>.*)'}]
        """);
    sandbox.git("init", "-b", "main");
    sandbox.commit();
    sandbox.write("scenarios/" + name + "/out.txt", "x = 2.000");
    sandbox
        .ranksum("run", "--testbed", "cluster", "--against", "main")
        .expect(REGRESSED, "1 s -> 2 s");
    assertThat(sandbox.result(name).get("repetitions").asInt()).isEqualTo(10);
    assertThat(project.jobs()).hasSize(1);
  }

  @Test
  void casesQueueSideBySideUpToTheLimitAndAskForNoMoreTimeThanTheQueueAllows() throws Exception {
    project.gated("matrix: {n: [1, 2, 3]}\nmax_jobs: 2\nrepetitions: 1\npartition: short");
    ClusterProject.Running run = project.start("run");
    Tools.await(() -> project.launches() == 2 || !run.process().isAlive());
    List<Cluster.Listed> jobs = project.jobs();
    String limit = cluster.limitOf(jobs.get(0));
    project.open();
    run.finish().expect(OK, "3 new");
    assertThat(jobs).hasSize(2);
    assertThat(limit).isEqualTo("10:00");
  }

  @Test
  void failFastEndsTheOtherJobs() throws Exception {
    project.scenario(
        """
        matrix: {n: [1, 2, 3]}
        max_jobs: 3
        command: cd {{ source_dir }}; if mkdir first 2>/dev/null; then exit 1; fi; sleep 3000
        """);
    sandbox.ranksum("run", "--fail-fast").expect(FAILED, "3 cases: 1 failed, 2 skipped");
    project.awaitEmptyQueue();
  }

  @Test
  void aDryRunPrintsTheScriptAndItsCostAndSubmitsNothing() throws Exception {
    project.gated("nodes: 2\nranks_per_node: 2\nrepetitions: 2\ntimeout: 14m15s");
    sandbox.ranksum("run", "--dry-run").expect(OK, "sh ./agent.sh", "at most 1 node-hours");
    assertThat(project.jobs()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = ';',
      value = {
        "partition: nowhere;refused the job: ",
        "partition: short\\ntime_limit: 1h;refused the job: |can never start \\(",
        "ranks: 5;refused the job: |can never start \\(|do not fit",
        "HOLD\\nqueue_timeout: 2s;raise \"queue_timeout\"",
        "timeout: 1s;timed out after 1 s"
      })
  void aJobThatCannotRunFailsItsCaseAndLeavesTheQueue(String keys, String message)
      throws Exception {
    project.gated(keys.replace("\\n", "\n").replace("HOLD", cluster.hold));
    assertThat(sandbox.ranksum("run").expect(FAILED).output()).containsPattern(message);
    project.awaitEmptyQueue();
  }

  @Test
  void aJobThatIsCancelledFailsItsCaseAndLeavesNothingRunning() throws Exception {
    project.gated("nodes: 2");
    ClusterProject.Running run = project.start("run");
    project.awaitLaunch(run);
    cluster.cancel(project.jobs().get(0));
    run.finish().expect(FAILED, "was cancelled");
    Tools.await(() -> Tools.processesWith(sandbox.root + "'; echo >> launches").isEmpty());
  }

  @Test
  void ctrlCCancelsRunningAndQueuedJobs() throws Exception {
    project.gated("nodes: 2\nmatrix: {n: [1, 2]}");
    ClusterProject.Running run = project.start("run");
    project.awaitLaunch(run);
    Tools.await(() -> project.jobs().size() == 2 && run.hasSaid("is running"));
    Cluster.shell("kill -INT " + run.process().pid());
    run.finish().expectStatus(130, "interrupted");
    project.awaitEmptyQueue();
  }

  @Test
  void aDetachedRunOutlivesEvenItsProcessAndSubmitsNothingTwice() throws Exception {
    project.gated("repetitions: 3\nbuild: echo >> {{ source_dir }}/builds");
    project.start("run", "--detach", "--filter", name).finish().expect(OK, "Nothing is judged yet");
    Tools.await(() -> project.launches() > 0);
    Tools.processesWith(name).stream()
        .filter(process -> process.info().command().orElse("").endsWith("java"))
        .forEach(ProcessHandle::destroyForcibly);
    project.open();
    project.awaitEmptyQueue();
    for (int time = 0; time < 2; time++) {
      project.start("resume").finish().expect(OK, "1 new");
    }
    assertThat(project.jobs()).hasSize(1);
    assertThat(sandbox.read("builds")).hasSize(1);
    assertThat(project.launches()).isEqualTo(6);
    sandbox.ranksum("approve").expect(OK, "new main value");
  }

  @Test
  void insideAnAllocationThatIsUsed() throws Exception {
    project.scenario(
        """
        nodes: 2
        repetitions: 1
        build: mpicc.openmpi -o where where.c
        launcher: mpirun.openmpi
        mpi: ./where
        checks: [{stdout: of 2 on n1}, {stdout: of 2 on n2}]
        """);
    project.inside(cluster.allocate).expect(OK);
    assertThat(sandbox.verdict(name)).isEqualTo("new");
    assertThat(project.jobs()).isEmpty();
  }

  @Test
  void doctorFindsTheScheduler() throws Exception {
    Scheduler.Check check =
        Runtimes.schedulers().stream()
            .filter(scheduler -> scheduler.name().equals(cluster.runtime()))
            .findFirst()
            .orElseThrow()
            .check();
    assertThat(Cluster.shell(check.script())).matches(".*\\d.*, with .*");
  }
}
