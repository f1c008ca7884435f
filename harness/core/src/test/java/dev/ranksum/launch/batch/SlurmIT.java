package dev.ranksum.launch.batch;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only Slurm does, and what is the same code under every scheduler but slow to test. */
class SlurmIT {
  private ClusterProject project;
  private Sandbox sandbox;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    project = new ClusterProject(Cluster.SLURM, folder);
    sandbox = project.sandbox;
  }

  /** Fields of each job that this test has made. */
  private List<String> jobs(String fields) throws Exception {
    return Cluster.shell("squeue --noheader --states=all --format='%j " + fields + "'")
        .lines()
        .filter(line -> line.contains(project.name))
        .map(line -> line.replaceFirst("\\S+ ", ""))
        .toList();
  }

  @Test
  void srunStartsTheRanksWithTheCasesVariablesWhateverTheJobExports() throws Exception {
    project.scenario(
        """
        nodes: 2
        repetitions: 1
        account: physics
        sbatch_args: [--comment, mine, --export=HOME]
        build: mpicc.mpich -o where where.c
        mpi: sh -c 'test "$MARK" = here && exec ./where'
        env: {MARK: here}
        launcher_args: --mpi=pmi2
        collect: [{format: probe, compiler: mpicc.mpich}]
        checks: [{stdout: 1 of 2 on n2}]
        """);
    sandbox.ranksum("run").expect(OK, "1 new");
    assertThat(sandbox.result(project.name).at("/execution/command").asText()).startsWith("srun");
    assertThat(jobs("%N %a %k")).containsExactly("n[1-2] physics mine");
  }

  @ParameterizedTest
  @CsvSource({
    "nodes: 2\\ngpus_per_rank: 1,mpirun.openmpi",
    "gpus_per_rank: 1,mpirun.openmpi",
    "gpus_per_rank: 1,srun --mpi=none"
  })
  void eachRankSeesTheGpusOfAllRanksOnItsNode(String keys, String launcher) throws Exception {
    project.scenario(
        keys.replace("\\n", "\n")
            + "\nranks: 4\nexclusive: false\nrepetitions: 1\nlauncher: "
            + launcher
            + "\nmpi: sh -c 'echo $SLURMD_NODENAME has $CUDA_VISIBLE_DEVICES.'"
            + "\nchecks: [{stdout: 'n1 has 0,1'}, {stdout: 'n2 has 0,1'}]");
    sandbox.ranksum("run").expect(OK, "1 new");
  }

  @Test
  void theTasksForEachGpuMayBeGiven() throws Exception {
    project.scenario(
        """
        nodes: 2
        ranks: 4
        repetitions: 1
        sbatch_args: [--gpus=2, --ntasks-per-gpu=2, --export=NONE]
        launcher: srun --mpi=none
        mpi: sh -c 'echo $SLURMD_NODENAME has $CUDA_VISIBLE_DEVICES.'
        checks: [{stdout: n2 has 0}]
        """);
    sandbox.ranksum("run").expect(OK, "1 new");
  }

  @Test
  void theLoadSampleHasAllCpusOfItsNode() throws Exception {
    sandbox.write("count.sh", "echo $SLURM_CPUS_ON_NODE");
    sandbox.write("functions.sh", Resource.text(Scheduler.class, "slurm/functions.sh"));
    sandbox.shell(
        "salloc --nodes=2 --ntasks=4 --cpus-per-task=1 sh -c '. ./functions.sh; on_each_node count.sh > cpus'");
    assertThat(sandbox.read("cpus").lines()).containsExactlyInAnyOrder("0: 2", "1: 2");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "scontrol update job $job EndTime=now+1|reached its time limit",
        "scontrol update nodename=n2 state=down reason=test; scontrol update nodename=n2 state=resume|lost a node"
      })
  void aJobThatIsTakenAwayFailsItsCaseWithTheCause(String fault, String message) throws Exception {
    project.gated("nodes: 2");
    ClusterProject.Running run = project.start("run");
    project.awaitLaunch(run);
    Cluster.shell("job=" + jobs("%i").get(0) + "; " + fault);
    run.finish().expect(FAILED, message);
  }

  @Test
  void aControllerThatIsAwayForAWhileCostsOnlyTime() throws Exception {
    project.gated("repetitions: 1");
    project.open();
    ClusterProject.Running run;
    Cluster.shell(". harness/scripts/slurm.sh; stop_daemon controller");
    try {
      run = project.start("run");
      Tools.await(() -> run.hasSaid("asked again"));
    } finally {
      Cluster.shell(". harness/scripts/slurm.sh; PATH=$PATH:/usr/sbin start_controller");
    }
    run.finish().expect(OK, "1 new");
    assertThat(project.jobs()).hasSize(1);
  }

  @Test
  void ctrlCOnResumeCancelsTheJobsOfADetachedRun() throws Exception {
    project.gated("nodes: 2\nmatrix: {n: [1, 2]}");
    project.start("run", "--detach").finish().expect(OK);
    ClusterProject.Running resume = project.start("resume");
    project.awaitLaunch(resume);
    Tools.await(() -> project.jobs().size() == 2 && resume.hasSaid("is running"));
    Cluster.shell("kill -INT " + resume.process().pid());
    resume.finish().expect(FAILED, "interrupted");
    Tools.await(() -> jobs("%T").equals(List.of("CANCELLED", "CANCELLED")));
  }

  @Test
  void aDetachedRunThatLivesLaunchesNoMoreThanItNeeds() throws Exception {
    project.gated("repetitions: 3");
    project.open();
    project.start("run", "--detach").finish().expect(OK, "Nothing is judged yet");
    project.start("resume").finish().expect(OK, "1 new");
    assertThat(project.launches()).isEqualTo(3);
  }

  @Test
  void anAllocationIsUsedFromTheLoginNodeToo() throws Exception {
    project.scenario(
        "nodes: 2\nrepetitions: 1\nbuild: mpicc.openmpi -o where where.c\nlauncher: mpirun.openmpi\nmpi: ./where\nchecks: [{stdout: 1 of 2 on n2}]");
    project.inside("salloc --nodes=2 ./inside.sh").expect(OK, "1 new");
    assertThat(project.jobs()).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({"1,openmpi", "2,mpich"})
  void anApptainerImageHoldsTheBuildAndTheRanks(int nodes, String mpi) throws Exception {
    project.scenario(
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
    sandbox.ranksum("run").expect(OK, "1 new");
  }
}
