package dev.ranksum.launch.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * A real scheduler to test against. Each has the nodes n1 and n2 with two CPUs, and beside its
 * default queue one named "short" that allows 10 minutes.
 */
enum Cluster {
  SLURM(
      "sbatch_args: --hold",
      "squeue --noheader --states=all --format='%j %i %T' | sed -E 's/ (COMPLETED|CANCELLED|FAILED|TIMEOUT|NODE_FAIL)$/ ended/'",
      "squeue --noheader --job=$job --format=%l",
      "scancel $job",
      "sbatch --wait --nodes=2 --output=job.txt inside.sh"),
  GRIDENGINE(
      "qsub_args: -h",
      "qstat -xml -s prsz | awk -F '[<>]' '$2 == \"JB_job_number\" { id = $3 } $2 == \"JB_name\" { name = $3 } $2 == \"state\" { print name, id, ($3 ~ /z/ ? \"ended\" : $3) }'",
      "qstat -j $job | sed -nE 's/.*h_rt=([0-9]+).*/\\1/p' | awk '{ print $1 / 60 \":00\" }'",
      "qdel $job",
      "qsub -sync y -V -cwd -S /bin/sh -j y -o job.txt -pe mpi 2 inside.sh"),
  PBS(
      "qsub_args: -h",
      "qstat -x -f -w | awk '$1 == \"Job\" { id = $3 } $1 == \"Job_Name\" { name = $3 } $1 == \"job_state\" { print name, id, ($3 == \"F\" ? \"ended\" : $3) }'",
      "qstat -f $job | sed -n 's/.*Resource_List.walltime = 00://p'",
      "qdel $job",
      "qsub -W block=true -V -j oe -o /dev/null -l select=2 -l place=scatter inside.sh"),
  FLUX(
      "flux_args: --urgency=hold",
      "flux jobs -a -n -o '{name} {id.f58plain} {state}' | sed 's/ INACTIVE$/ ended/'",
      "flux jobs -n -o '{duration!H}' $job | sed 's/^0://'",
      "flux cancel $job",
      "flux alloc --nodes=2 ./inside.sh");

  /** A job as the scheduler's own commands list it. */
  record Listed(String id, boolean ended) {}

  /** The line of a scenario that keeps its job in the queue. */
  final String hold;

  /** A command that runs {@code inside.sh} in an allocation of both nodes, and waits. */
  final String allocate;

  private final String list;
  private final String limit;
  private final String cancel;

  Cluster(String hold, String list, String limit, String cancel, String allocate) {
    this.hold = hold;
    this.list = list;
    this.limit = limit;
    this.cancel = cancel;
    this.allocate = allocate;
  }

  /** The test script starts two. Any other is named by its variable, such as RANKSUM_TEST_PBS. */
  static Stream<Cluster> toTest() {
    return Stream.of(values()).filter(one -> one == SLURM || one == GRIDENGINE || one.isAtHand());
  }

  private boolean isAtHand() {
    return System.getenv("RANKSUM_TEST_" + name()) != null;
  }

  void require() {
    Tools.need(isAtHand(), runtime());
  }

  String runtime() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Slurm's two nodes share a host, so MPI must take them for strangers, and stay on loopback. */
  String network() {
    return this == SLURM
        ? "{UCX_NET_DEVICES: lo, UCX_TLS: 'tcp,self', OMPI_MCA_btl: 'tcp,self', OMPI_MCA_btl_tcp_if_include: lo, OMPI_MCA_oob_tcp_if_include: lo, HYDRA_IFACE: lo}"
        : "{UCX_NET_DEVICES: wire, UCX_TLS: 'tcp,self', OMPI_MCA_btl: 'tcp,self'}";
  }

  /** The jobs whose names hold some text, also those that have ended. */
  List<Listed> jobs(String text) throws IOException {
    return shell(list)
        .lines()
        .filter(line -> line.contains(text))
        .map(line -> line.split(" ", -1))
        .map(fields -> new Listed(fields[1], fields[2].equals("ended")))
        .toList();
  }

  /** As MINUTES:SECONDS. */
  String limitOf(Listed job) throws IOException {
    return shell("job=" + job.id() + "; " + limit);
  }

  void cancel(Listed job) throws IOException {
    shell("job=" + job.id() + "; " + cancel);
  }

  static String shell(String script) throws IOException {
    Process shell =
        new ProcessBuilder("bash", "-c", script)
            .directory(Sandbox.CHECKOUT.toFile())
            .redirectErrorStream(true)
            .start();
    return new String(shell.getInputStream().readAllBytes(), UTF_8).strip();
  }
}
