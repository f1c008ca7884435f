package dev.ranksum.launch.batch.slurm;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.launch.batch.JobState;
import dev.ranksum.launch.batch.JobState.Phase;
import dev.ranksum.launch.batch.WithReplies;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Replies that need accounting, or another version than that of the real tests. */
class SlurmTest extends WithReplies<Slurm> {
  SlurmTest() {
    super(Slurm::new, "17");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "nodes: 2; ranks_per_node: 2; qos: debug|--nodes=2; --time=60; --qos=debug; --no-requeue; --exclusive|gpu",
        "nodes: 2; ranks: 3; gpus_per_rank: 2; qsub_args: -h; parallel_environment: smp|--gres=gpu:4|smp",
        "ranks: 3; gpus_per_rank: 2|--gpus-per-task=2|--gres"
      })
  void theScriptAsksForWhatTheCaseNeeds(String keys, String wanted, String unwanted)
      throws IOException {
    String script = scheduler.script(request(keys));
    for (String option : wanted.split("; ", -1)) {
      assertThat(script.lines()).contains("#SBATCH " + option);
    }
    assertThat(script).doesNotContain(unwanted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "sbatch: error: AssocGrpSubmitJobsLimit|full",
        "sbatch: error: QOSMaxSubmitJobPerUserLimit|full",
        "sbatch: error: Batch job submission failed: Socket timed out on send/recv operation|away",
        "sbatch: error: Batch job submission failed: Invalid qos specification|refused"
      })
  void onlyAPassingObstacleIsTriedAgain(String errors, String kind) throws IOException {
    replies.on("sbatch", false, "", errors);
    assertThat(obstacle()).isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "QOSMinGRES|true",
        "QOSMaxCpuPerNode|true",
        "AssocMaxMemPerNode|true",
        "QOSNotAllowed|true",
        "AccountNotAllowed|true",
        "QOSMaxWallDurationPerJobLimit|true",
        "InvalidAccount|false",
        "QOSMaxJobsPerUserLimit|false",
        "QOSMaxNodePerUserLimit|false",
        "Priority|false"
      })
  void someReasonsNeverPass(String reason, boolean hopeless) throws IOException {
    replies.on("squeue --noheader --me", "ranksum-app|17|PENDING|" + reason);
    assertThat(state()).isEqualTo(new JobState("17", Phase.QUEUED, reason, hopeless));
  }

  @Test
  void aTwinThatHasEndedDoesNotHideTheJobThatRuns() throws IOException {
    replies.on("squeue", "ranksum-app|17|RUNNING|None\nranksum-app|18|COMPLETED|None");
    assertThat(state().id()).isEqualTo("17");
  }
}
