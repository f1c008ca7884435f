package dev.ranksum.launch.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.runtimes.Runtimes;
import dev.ranksum.launch.stage.RankStarter;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The agent's functions for the schedulers that have no launcher, run by a real shell. */
class ListedHostsTest {
  @TempDir Path folder;

  /** Runs a script after the functions, in an allocation that one variable describes. */
  private String run(String runtime, String keys, String allocation, String script)
      throws IOException {
    Scheduler scheduler =
        Runtimes.schedulers().stream()
            .filter(one -> one.name().equals(runtime))
            .findFirst()
            .orElseThrow();
    Sandbox job = new Sandbox(folder);
    job.write("nodes", allocation.replace(",", "\n") + "\n");
    job.write("functions.sh", scheduler.agentFunctions(Replies.request(folder, keys)));
    job.write("load.sh", "echo idle");
    job.write(
        "try.sh",
        "PBS_NODEFILE=nodes PE_HOSTFILE=nodes LSB_MCPU_HOSTS=$(xargs <nodes)\n. ./functions.sh\n"
            + script);
    return Cluster.shell("cd '" + folder + "' && sh try.sh");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pbs|nodes: 2; ranks_per_node: 2; cpus_per_rank: 4|a,a,b,b|a:2 b:2",
        "pbs|ranks: 3|a,b,a|a:2 b:1",
        "pbs|nodes: 1; ranks: 2|a,a,a,b,b,b|a:2",
        "lsf|ranks: 3; cpus_per_rank: 2|a 4,b 2|a:2 b:1",
        "gridengine|nodes: 2; ranks: 3|a 1 x@a,a 1 y@a,b 2 x@b|a:2 b:2"
      })
  void theLauncherIsToldHowManyRanksFitEachNode(
      String runtime, String keys, String allocation, String hosts) throws IOException {
    assertThat(run(runtime, keys, allocation, "xargs <\"$RANKSUM_HOSTS.hydra\"")).isEqualTo(hosts);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "pbs|ranks: 4|a,b",
        "lsf|nodes: 2; ranks: 2|a 8",
        "gridengine|nodes: 2; ranks_per_node: 2|a 3,b 1",
        "gridengine|nodes: 1; ranks: 4|a 2,b 2",
        "gridengine|ranks: 2; cpus_per_rank: 2|a 3,b 1"
      })
  void nothingIsLaunchedWhereTheRanksWouldBeCrowded(String runtime, String keys, String allocation)
      throws IOException {
    assertThat(run(runtime, keys, allocation, "echo launched"))
        .contains("do not fit")
        .doesNotContain("launched");
  }

  @Test
  void theSampleFailsIfOneNodeSaysNothing() throws IOException {
    String sample = "on_each_node ./load.sh || echo failed";
    assertThat(run("lsf", "nodes: 2", "a 1,b 1", "blaunch() { shift; \"$@\"; }\n" + sample))
        .isEqualTo("a: idle\nb: idle");
    assertThat(run("lsf", "nodes: 2", "a 1,b 1", "blaunch() { :; }\n" + sample)).endsWith("failed");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "OPEN_MPI|nodes: 2|mpirun --hostfile \"$RANKSUM_HOSTS.openmpi\" --map-by ppr:1:node -n 2 enter ./app",
        "MPICH|nodes: 2|mpirun -machinefile \"$RANKSUM_HOSTS.hydra\" -ppn 1 -n 2 enter ./app",
        "MPICH|nodes: 2; launcher_args: -f mine|mpirun -ppn 1 -f mine -n 2 enter ./app"
      })
  void theHostsLauncherEntersAnImageOnEachNode(
      MpiLauncher.Family family, String keys, String command) throws IOException {
    Case wanted = Replies.request(folder, "mpi: ./app; " + keys).wanted();
    assertThat(
            OwnLauncher.onListedHosts(wanted, Optional.of("enter"))
                .command(
                    new MpiLauncher("mpirun", family, "4", 2),
                    (Program.Mpi) wanted.program(),
                    "./app",
                    List.of()))
        .isEqualTo(new RankStarter.Command(command, true));
  }

  @ParameterizedTest
  @CsvSource({
    "5.0.8, nodes: 2, true",
    "4.1.4, nodes: 2, false",
    "5.0.8, nodes: 2; launcher_args: --oversubscribe, false"
  })
  void openMpi5KeepsItsRanksPinned(String version, String keys, boolean forbids)
      throws IOException {
    Program.Mpi mpi =
        (Program.Mpi) Replies.request(folder, "mpi: ./app; " + keys).wanted().program();
    MpiLauncher found = new MpiLauncher("mpirun", MpiLauncher.Family.OPEN_MPI, version, 2);
    assertThat(
            new OwnLauncher(found, mpi).command("./app", List.of()).contains("--nooversubscribe"))
        .isEqualTo(forbids);
  }

  @ParameterizedTest
  @CsvSource({
    "'', mpiexec --ppn 2 --depth 4 --cpu-bind depth -n 4 ./x",
    "--cpu-bind numa, mpiexec --ppn 2 --cpu-bind numa -n 4 ./x",
    "-ppn 1 -d 2, mpiexec -ppn 1 -d 2 -n 4 ./x"
  })
  void palsIsToldHowToFillTheNodes(String own, String command) throws IOException {
    Case wanted = Replies.request(folder, "nodes: 2; ranks: 4; cpus_per_rank: 4").wanted();
    Program.Mpi mpi =
        new Program.Mpi(wanted.program().text(), wanted.site().batch().placement(), null, own);
    MpiLauncher pals = new MpiLauncher("mpiexec", MpiLauncher.Family.PALS, "1.8.0", 2);
    assertThat(
            OwnLauncher.onListedHosts(wanted, Optional.empty())
                .command(pals, mpi, "./x", List.of())
                .text())
        .isEqualTo(command);
  }
}
