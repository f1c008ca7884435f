package dev.ranksum.launch.batch.slurm;

import dev.ranksum.launch.Scripts;
import dev.ranksum.launch.batch.JobRequest;
import dev.ranksum.launch.batch.Scheduler;
import dev.ranksum.model.spec.Batch;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The options of one job, as a script for {@code sbatch}. */
record JobScript(JobRequest request) {
  /** The options that place tasks, which {@code sbatch} and {@code srun} share. */
  static List<String> placementOptions(Case wanted) {
    Program.Placement placement = wanted.site().batch().placement();
    List<String> options = new ArrayList<>();
    Optional.ofNullable(JobRequest.nodesOf(wanted))
        .ifPresent(nodes -> options.add("--nodes=" + nodes));
    if (!(wanted.program() instanceof Program.Simulated)) {
      Optional.ofNullable(JobRequest.ranksPerNodeOf(placement))
          .ifPresent(ranks -> options.add("--ntasks-per-node=" + ranks));
      Optional.ofNullable(placement.cpusPerRank())
          .ifPresent(cpus -> options.add("--cpus-per-task=" + cpus));
    }
    return options;
  }

  String text() throws IOException {
    Case wanted = request.wanted();
    Batch batch = wanted.site().batch();
    boolean simulated = wanted.program() instanceof Program.Simulated;
    List<String> options = new ArrayList<>(placementOptions(wanted));
    options.add("--ntasks=" + (simulated ? 1 : batch.placement().ranks()));
    Integer perNode = request.mostRanksOnANode();
    int gpus = wanted.gpusPerRank();
    if (gpus > 0) {
      options.add(
          perNode == null ? "--gpus-per-task=" + gpus : "--gres=gpu:" + (long) gpus * perNode);
    }
    options.add("--time=" + request.minutes());
    if (batch.exclusive() && !simulated) {
      options.add("--exclusive");
    }
    options.add("--no-requeue");
    options.add("--output=" + Scheduler.LOG);
    batch.choices().forEach((name, value) -> options.add("--" + name + "=" + value));
    options.addAll(batch.arguments());
    return Scripts.render(
        JobScript.class,
        "job.sh.peb",
        Map.of(
            "options",
            options,
            "nextDirective",
            "\n#SBATCH ",
            "gpusByTask",
            perNode == null ? (long) gpus * batch.placement().ranks() : 0));
  }

  /**
   * Whether the limit is only Ranksum's own worst case, which may be lowered to what a partition
   * allows.
   */
  boolean hasOwnLimit() {
    Batch batch = request.wanted().site().batch();
    return batch.timeLimit() == null
        && batch.arguments().stream()
            .noneMatch(line -> line.matches("(.*\\s)?(--time|-t|--partition|-p|--qos).*"))
        && !batch.choices().containsKey("qos");
  }
}
