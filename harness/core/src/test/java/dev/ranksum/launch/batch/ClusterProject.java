package dev.ranksum.launch.batch;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Shell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;

/** A project with one scenario that runs on a real cluster. */
final class ClusterProject {
  static final String WHERE =
      """
      #include <mpi.h>
      #include <stdio.h>
      #include <stdlib.h>
      #include <unistd.h>
      int main(int argc, char **argv) {
        int rank, ranks;
        char host[256];
        const char *node = getenv("SLURMD_NODENAME");
        MPI_Init(&argc, &argv);
        MPI_Comm_rank(MPI_COMM_WORLD, &rank);
        MPI_Comm_size(MPI_COMM_WORLD, &ranks);
        MPI_Barrier(MPI_COMM_WORLD);
        gethostname(host, sizeof host);
        printf("rank %d of %d on %s\\n", rank, ranks, node ? node : host);
        return MPI_Finalize();
      }
      """;

  /** The scenario's name, by which its jobs are found. */
  final String name = "s" + UUID.randomUUID().toString().substring(0, 8);

  final Sandbox sandbox;
  private final Cluster cluster;

  /** A run as a process of its own. */
  record Running(ProcessBuilder builder, Process process) {
    boolean hasSaid(String text) throws IOException {
      return Files.readString(builder.redirectOutput().file().toPath()).contains(text);
    }

    Sandbox.Result finish() throws Exception {
      return Sandbox.finish(builder, process);
    }
  }

  ClusterProject(Cluster cluster, Path folder) throws Exception {
    cluster.require();
    // Beside the last test's exclusive job, Grid Engine cannot tell that another will never fit.
    Tools.await(() -> cluster != Cluster.GRIDENGINE || Cluster.shell("qstat").isEmpty());
    this.cluster = cluster;
    sandbox = new Sandbox(folder.resolve("with a blank"));
    sandbox.write(
        "ranksum.yaml",
        "defaults: {runtime: " + cluster.runtime() + ", env: " + cluster.network() + "}");
    sandbox.write("scenarios/" + name + "/where.c", WHERE);
  }

  void scenario(String yaml) throws IOException {
    sandbox.scenario(name, yaml);
  }

  /** A scenario whose launches say that they run, and wait until they may end. */
  void gated(String keys) throws IOException {
    scenario(
        """
        command: cd {{ source_dir }}; echo >> launches; until [ -e go ]; do sleep 0.1; done; echo n = 1
        collect: [{format: regex, pattern: 'n = (?<value>.*)', kind: exact}]
        """
            + keys);
  }

  void open() throws IOException {
    sandbox.write("go", "");
  }

  Running start(String... arguments) throws IOException {
    ProcessBuilder builder = sandbox.process(List.of(), arguments);
    builder.command().addAll(0, List.of("env", "--default-signal=INT"));
    return new Running(builder, builder.start());
  }

  /** Runs Ranksum in an allocation that a shell command makes for {@code inside.sh}. */
  Sandbox.Result inside(String allocate) throws Exception {
    ProcessBuilder builder = sandbox.process(List.of(), "run");
    String script =
        "#!/bin/sh\ncd "
            + Shell.quote(sandbox.root.toString())
            + "\n"
            + Shell.join(builder.command())
            + "\n";
    sandbox.write("inside.sh", script).toFile().setExecutable(true);
    return Sandbox.finish(builder.command("sh", "-c", allocate));
  }

  int launches() throws IOException {
    return Files.exists(sandbox.root.resolve("launches")) ? sandbox.read("launches").length() : 0;
  }

  List<Cluster.Listed> jobs() throws IOException {
    return cluster.jobs(name);
  }

  void awaitLaunch(Running run) throws Exception {
    Tools.await(() -> launches() > 0 || !run.process().isAlive());
  }

  void awaitEmptyQueue() throws Exception {
    Tools.await(
        () -> {
          Thread.sleep(50);
          return jobs().stream().allMatch(Cluster.Listed::ended);
        });
  }
}
