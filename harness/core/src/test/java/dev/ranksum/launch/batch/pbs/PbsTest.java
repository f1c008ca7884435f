package dev.ranksum.launch.batch.pbs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.launch.batch.JobState;
import dev.ranksum.launch.batch.JobState.Phase;
import dev.ranksum.launch.batch.Scheduler.Submission;
import dev.ranksum.launch.batch.Scheduler.Ticket;
import dev.ranksum.launch.batch.WithReplies;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script and the replies, as the manual pages and the source of OpenPBS 23.06 have them. */
class PbsTest extends WithReplies<Pbs> {
  PbsTest() {
    super(Pbs::new, "17.head");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "nodes: 2; ranks_per_node: 4; cpus_per_rank: 3; gpus_per_rank: 1|-l select=2:ncpus=12:mpiprocs=4:ompthreads=3:ngpus=4; -l place=scatter:exclhost; -l walltime=60:00; -r n|-q ",
        "ranks: 6; exclusive: false; account: physics; partition: short|-l select=6:ncpus=1:mpiprocs=1:ompthreads=1; -l place=free; -A physics; -q short|ngpus",
        "nodes: 2; ranks: 3; sbatch_args: --hold|-l select=2:ncpus=2:mpiprocs=2:ompthreads=1|hold",
        "ranks: 2; qsub_args: [-l, 'select=1:mpiprocs=2:mem=8gb']|-l select=1:mpiprocs=2:mem=8gb|ncpus"
      })
  void theScriptAsksForWhatTheCaseNeeds(String keys, String wanted, String unwanted)
      throws IOException {
    String script = scheduler.script(request(keys));
    for (String option : wanted.split("; ", -1)) {
      assertThat(script.lines()).contains("#PBS " + option);
    }
    assertThat(script).doesNotContain(unwanted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "qsub: would exceed queue workq's per-user limit|full",
        "qsub: cannot connect to server head (errno=15010)|away",
        "qsub: Unknown queue|refused"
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
        "Q|10||Not Running: Insufficient amount of resource: ncpus|QUEUED|false",
        "Q|10||Can Never Run: Insufficient amount of resource: ngpus|QUEUED|true",
        "H|20||job held, too many failed attempts to run|QUEUED|true",
        "R|42||Job run|OTHER|false",
        "S|43||Job run|SUSPENDED|false",
        "E|51|271|Job run|WINDING_UP|false",
        "F|92|0|finished|ENDED|false",
        "F|91|271|terminated|CANCELLED|false",
        "F|93|-29|failed|OUT_OF_TIME|false",
        "F|93|-27|failed|OUT_OF_MEMORY|false",
        "F|93|-14|failed|NODE_FAILED|false"
      })
  void eachStateIsRead(
      String letter, int substate, String status, String comment, Phase phase, boolean hopeless)
      throws IOException {
    replies.on(
        "qstat -x -f 17.head",
        """
        Job Id: 17.head.example.org
            Job_Name = ranks
        \tum-app
            job_state = %s
            substate = %d
            Variable_List = PBS_O_HOME=/home/me,
        \tPBS_O_LANG=C
            comment = %s
        """
                .formatted(letter, substate, comment)
            + (status == null ? "" : "    Exit_status = " + status));
    assertThat(state().phase()).isEqualTo(phase);
    assertThat(state().hopeless()).isEqualTo(hopeless);
  }

  @Test
  void withoutAHistoryAJobThatHasEndedIsLeftOut() throws IOException {
    replies
        .on("qstat -x", false, "", "qstat: PBS is not configured to maintain job history")
        .on("qstat -f", false, "", "qstat: Unknown Job Id 17.head");
    assertThat(scheduler.states(job)).contains(Map.of());
  }

  @Test
  void aServerThatIsAwayIsNotTakenForAnEmptyQueue() throws IOException {
    replies.on(
        "q", false, "", "Connection refused\nqstat: cannot connect to server head (errno=15010)");
    assertThat(scheduler.states(job)).isEmpty();
    assertThat(scheduler.states(List.of(new Ticket("ranksum-app", "")))).isEmpty();
  }

  @Test
  void aJobIsSubmittedAndCancelledByItsName() throws IOException {
    replies
        .on("qsub", "Welcome\n17.head")
        .on("qselect -N ranksum-app", "17.head\n18.head")
        .on("qdel", "");
    assertThat(submit()).isEqualTo(new Submission.Accepted("17.head"));
    scheduler.cancel("ranksum-app", folder);
    assertThat(replies.lines()).endsWith("qdel 17.head 18.head");
  }

  @Test
  void aJobThatIsTooLargeByItselfIsNotTriedAgain() throws IOException {
    replies
        .on("qsub", false, "", "qsub: would exceed per-user limit on resource ncpus in queue workq")
        .on("qselect -u", "16.head");
    assertThat(obstacle()).isEqualTo("full");
    replies.on("qselect -u", "");
    assertThat(submit().toString()).contains("Refused", "60 minutes", "time_limit");
  }

  @Test
  void nodesThatAreDownGetTimeToComeBack() {
    assertThat(
            scheduler.patienceWith(
                new JobState("17", Phase.QUEUED, "Can Never Run: no node", true)))
        .isPositive();
    assertThat(
            scheduler.patienceWith(
                new JobState("17", Phase.QUEUED, "too many failed attempts", true)))
        .isZero();
  }

  @Test
  void theLimitOfTheServerOrOfARoutesDestinationsIsFound() throws IOException {
    replies
        .on(
            "qstat -B",
            "Server: head\n    default_queue = route\n    resources_max.walltime = 05:00:00")
        .on("qstat -Q -f route", "Queue: route\n    route_destinations = debug,route,long")
        .on("qstat -Q -f debug", "Queue: debug\n    resources_max.walltime = 00:10:00")
        .on("qstat -Q -f long", "Queue: long\n    resources_max.walltime = 03:00:00")
        .on("qstat -Q -f plain", "Queue: plain");
    assertThat(scheduler.mostMinutes(request("ranks: 2"))).hasValue(180);
    assertThat(scheduler.mostMinutes(request("partition: plain"))).hasValue(300);
  }

  @Test
  void theDefaultQueuesLimitIsFound() throws IOException {
    replies
        .on("qstat -B", "Server: head\n    default_queue = workq")
        .on("qstat -Q -f workq", "Queue: workq\n    resources_max.walltime = 02:30:00");
    assertThat(scheduler.mostMinutes(request("ranks: 2"))).hasValue(150);
  }
}
