package dev.ranksum.launch.batch;

import static dev.ranksum.model.ExitCode.FAILED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What only Grid Engine does. */
class GridEngineIT {
  private ClusterProject project;
  private Sandbox sandbox;

  @BeforeEach
  void start(@TempDir Path folder) throws Exception {
    project = new ClusterProject(Cluster.GRIDENGINE, folder);
    sandbox = project.sandbox;
  }

  @Test
  void anExclusiveJobWaitsForBusyNodes() throws Exception {
    String other =
        Cluster.shell("qsub -terse -b y -o /dev/null -j y -l exclusive=true -pe mpi 2 sleep 600");
    try {
      Tools.await(() -> Cluster.shell("qstat -s r").contains(" " + other + " "));
      project.gated("nodes: 2\nqueue_timeout: 1s");
      sandbox.ranksum("run").expect(FAILED, "was still in the queue");
    } finally {
      Cluster.shell("qdel " + other);
    }
  }

  @Test
  void aParallelEnvironmentThatSpreadsTheRanksOtherwiseFailsTheCase() throws Exception {
    project.gated("nodes: 2\nparallel_environment: smp");
    sandbox.ranksum("run").expect(FAILED, "on 2 node(s)", "do not fit", "\"parallel_environment\"");
    assertThat(project.launches()).isZero();
  }

  @Test
  void aJobInTheErrorStateFailsItsCaseWithTheReason() throws Exception {
    project.gated("qsub_args: -i /no/such/file");
    sandbox.ranksum("run").expect(FAILED, "could not be started", "/no/such/file");
    project.awaitEmptyQueue();
  }

  @Test
  void aJobThatIsKilledAtItsLimitSaysSo() throws Exception {
    project.gated("qsub_args: -l h_rt=2");
    sandbox.ranksum("run").expect(FAILED, "reached its time limit");
  }

  @Test
  void gpusAreAskedForBySlotAndAnUnknownNameGetsItsRemedy() throws Exception {
    project.open();
    project.gated(
        "cpus_per_rank: 2\nparallel_environment: smp\nexclusive: false\ngpus_per_rank: [1, 3]\nrepetitions: 1");
    sandbox.ranksum("run").expect(FAILED, "1 new", "gpus_per_rank=3]: Grid Engine refused the job");
    project.gated("ranks: 2\nparallel_environment: other");
    sandbox.ranksum("run").expect(FAILED, "qconf -spl");
  }
}
