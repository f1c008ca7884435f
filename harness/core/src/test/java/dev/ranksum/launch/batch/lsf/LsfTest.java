package dev.ranksum.launch.batch.lsf;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.launch.batch.JobState.Phase;
import dev.ranksum.launch.batch.Scheduler.Submission;
import dev.ranksum.launch.batch.WithReplies;
import java.io.IOException;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script and the replies, after IBM's manual of LSF 10.1. No real LSF has seen them. */
class LsfTest extends WithReplies<Lsf> {
  LsfTest() {
    super(Lsf::new, "17");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "nodes: 2; ranks_per_node: 4; cpus_per_rank: 3; gpus_per_rank: 1|-n 24; -R \"span[ptile=12]\"; -gpu \"num=4:j_exclusive=yes\"; -W 60; -x; -rn|-q ",
        "ranks: 6; gpus_per_rank: 2; exclusive: false; account: physics; partition: short|-n 6; -gpu \"num=2/task:j_exclusive=yes\"; -P physics; -q short|span",
        "ranks: 6; cpus_per_rank: 2|-n 12; -R \"span[block=2]\"|gpu",
        "ranks: 6; cpus_per_rank: 2; gpus_per_rank: 1|-R \"span[ptile=2]\"; -gpu \"num=1:j_exclusive=yes\"|block",
        "nodes: 3; ranks: 4|-n 6; -R \"span[ptile=2]\"|gpu",
        "ranks: 1; bsub_args: -R \"span[hosts=1]\"|-R \"span[hosts=1]\"|ptile"
      })
  void theScriptAsksForWhatTheCaseNeeds(String keys, String wanted, String unwanted)
      throws IOException {
    String script = scheduler.script(request(keys));
    for (String option : wanted.split("; ", -1)) {
      assertThat(script.lines()).contains("#BSUB " + option);
    }
    assertThat(script).doesNotContain(unwanted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "User <me>: Pending job threshold reached. Retrying in 60 seconds...|full",
        "LSF is down. Please wait ...|away",
        "bsub timed out|away",
        "nowhere: No such queue. Job not submitted.|refused"
      })
  void onlyAPassingObstacleIsTriedAgain(String errors, String kind) throws IOException {
    replies.on("bsub", false, "", errors);
    assertThat(obstacle()).isEqualTo(kind);
  }

  @Test
  void aQueueWithoutExclusiveJobsIsToldWithTheWayOut() throws IOException {
    replies.on("bsub", false, "", "Queue does not accept EXCLUSIVE jobs. Job not submitted.");
    assertThat(submit().toString()).contains("Refused", "exclusive: false");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "PEND|New job is waiting for scheduling;|QUEUED|false",
        "PEND|Dependency condition invalid or never satisfied;|QUEUED|true",
        "PSUSP|-|QUEUED|false",
        "RUN|-|OTHER|false",
        "UNKWN|-|OTHER|false",
        "SSUSP|-|SUSPENDED|false",
        "ZOMBI|-|NODE_FAILED|false",
        "DONE|-|ENDED|false",
        "EXIT|TERM_CWD_NOTEXIST|ENDED|false",
        "EXIT|TERM_OWNER: job killed by owner|CANCELLED|false",
        "EXIT|TERM_FORCE_ADMIN|CANCELLED|false",
        "EXIT|TERM_RUNLIMIT|OUT_OF_TIME|false",
        "EXIT|job killed after reaching LSF run time limit|OUT_OF_TIME|false",
        "EXIT|TERM_MEMLIMIT|OUT_OF_MEMORY|false",
        "EXIT|TERM_PREEMPT|PREEMPTED|false"
      })
  void eachStateIsRead(String word, String reason, Phase phase, boolean hopeless)
      throws IOException {
    replies.on(
        "bjobs",
        """
        A site's banner
        {"COMMAND": "bjobs", "JOBS": 2, "RECORDS": [
          {"JOBID": "16", "JOB_NAME": "ranksum-other", "STAT": "DONE", "EXIT_REASON": "", "PEND_REASON": ""},
          {"JOBID": "17", "JOB_NAME": "ranksum-app", "STAT": "%s", "EXIT_REASON": "%s", "PEND_REASON": "%s"}]}
        """
            .formatted(word, word.equals("EXIT") ? reason : "", word.equals("PEND") ? reason : ""));
    assertThat(state().phase()).isEqualTo(phase);
    assertThat(state().hopeless()).isEqualTo(hopeless);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "``|Job <ranksum-*> is not found|true",
        "{\"RECORDS\": [{\"ERROR\": \"Job <ranksum-*> is not found\"}]}|``|true",
        "``|LSF is down. Please wait ...|false",
        "{\"RECORDS\": [{\"JOBID|bjobs timed out|false"
      })
  void anEmptyQueueIsToldFromNoAnswer(String output, String errors, boolean answered)
      throws IOException {
    replies.on("bjobs", false, output, errors);
    assertThat(scheduler.states(job))
        .isEqualTo(answered ? Optional.of(Map.of()) : Optional.empty());
  }

  @Test
  void theScriptGoesToStandardInputAndTheJobIsCancelledByItsName() throws IOException {
    replies.on("bsub", "Job <17> is submitted to default queue <normal>.").on("bkill", "");
    assertThat(submit()).isEqualTo(new Submission.Accepted("17"));
    assertThat(replies.calls.get(0).input()).isEqualTo(folder.resolve("job.sh"));
    scheduler.cancel("ranksum-app", folder);
    assertThat(replies.lines()).containsExactly("bsub -J ranksum-app", "bkill -J ranksum-app 0");
  }

  @Test
  void theQueuesMaximumIsFoundAndNotItsDefault() throws IOException {
    replies.on(
        "bqueues -l short",
        "QUEUE: short\n\nDEFAULT LIMITS:\n RUNLIMIT\n 15.0 min\n\nMAXIMUM LIMITS:\n RUNLIMIT   \n 240.0 min of head\n");
    assertThat(scheduler.mostMinutes(request("partition: short"))).hasValue(240);
  }
}
