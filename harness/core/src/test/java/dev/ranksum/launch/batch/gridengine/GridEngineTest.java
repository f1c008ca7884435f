package dev.ranksum.launch.batch.gridengine;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.launch.batch.JobState.Phase;
import dev.ranksum.launch.batch.Scheduler.Submission;
import dev.ranksum.launch.batch.WithReplies;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script, and the replies that the real tests cannot bring about. */
class GridEngineTest extends WithReplies<GridEngine> {
  GridEngineTest() {
    super(GridEngine::new, "17");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "nodes: 2; ranks_per_node: 4; cpus_per_rank: 4; gpus_per_rank: 1|-pe mpi 32; -l gpu=0.25; -l h_rt=3600; -l exclusive=true; -w e; -r n|-q ",
        "ranks: 1; exclusive: false; account: physics; partition: short|-A physics; -q short|-pe",
        "ranks: 2; gpus_per_rank: 1; parallel_environment: orte; qsub_args: ['-l ngpus=1,excl']|-pe orte 2; -l ngpus=1,excl|-l gpu"
      })
  void theScriptAsksForWhatTheCaseNeeds(String keys, String wanted, String unwanted)
      throws IOException {
    String script = scheduler.script(request(keys));
    for (String option : wanted.split("; ", -1)) {
      assertThat(script.lines()).contains("#$ " + option);
    }
    assertThat(script).doesNotContain(unwanted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "Unable to run job: job rejected: only 20 jobs are allowed per user (current job count: 20)|full",
        "error: commlib error: got select error (Connection refused)|away",
        "Unable to run job: error: no suitable queues|refused"
      })
  void onlyAPassingObstacleIsTriedAgain(String errors, String kind) throws IOException {
    replies.on("qsub", false, "", errors);
    assertThat(obstacle()).isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "37  : qmaster enforced h_rt, h_cpu, or h_vmem limit|601s|OUT_OF_TIME",
        "37  : qmaster enforced h_rt, h_cpu, or h_vmem limit|12s|OUT_OF_MEMORY",
        "26  : opening input/output file|0s|ENDED",
        "0|5s|ENDED"
      })
  void accountingTellsWhyAJobHasGone(String failed, String time, Phase phase) throws IOException {
    replies
        .on("qstat", "<job_info></job_info>")
        .on(
            "qacct -j 17",
            """
            ==========
            jobname      older
            failed       100 : assumedly after job
            ==========
            jobname      ranksum-app
            failed       %s
            exit_status  0
            ru_wallclock %s
            category     -l exclusive=TRUE,h_rt=600
            """
                .formatted(failed, time));
    assertThat(state().phase()).isEqualTo(phase);
  }

  @Test
  void aMasterThatIsAwayIsNotTakenForAnEmptyQueue() throws IOException {
    replies.on("qstat", true, "<comunication_error></comunication_error>", "");
    assertThat(scheduler.states(job)).isEmpty();
  }

  @Test
  void aSiteWithoutExclusiveNodesIsNotUsedInSilence() throws IOException {
    replies.on("qsub", false, "", "Unable to run job: unknown resource \"exclusive\".\nExiting.");
    assertThat(((Submission.Refused) submit()).complaint()).contains("Set \"exclusive: false\"");
  }
}
