package dev.ranksum.launch.batch.flux;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.launch.MpiLauncher;
import dev.ranksum.launch.batch.JobState.Phase;
import dev.ranksum.launch.batch.Scheduler.Submission;
import dev.ranksum.launch.batch.WithReplies;
import dev.ranksum.model.spec.Case;
import dev.ranksum.model.spec.Program;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The script, the launch and the replies, as the manual pages of flux-core 0.88 have them. */
class FluxTest extends WithReplies<Flux> {
  FluxTest() {
    super(Flux::new, "f3Xy");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "nodes: 2; ranks_per_node: 4; cpus_per_rank: 3; gpus_per_rank: 1|--nodes=2; --nslots=8; --cores-per-slot=3; --gpus-per-slot=1; --time-limit=60m; --exclusive|--queue",
        "ranks: 6; exclusive: false; account: physics; partition: short|--nslots=6; --bank=physics; --queue=short|--nodes",
        "ranks: 2; flux_args: --requires=big|--nodes=1; --exclusive; --requires=big|gpus"
      })
  void theScriptAsksForWhatTheCaseNeeds(String keys, String wanted, String unwanted)
      throws IOException {
    String script = scheduler.script(request(keys));
    for (String option : wanted.split("; ", -1)) {
      assertThat(script.lines()).contains("#flux: " + option);
    }
    assertThat(script).doesNotContain(unwanted);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "flux-batch: ERROR: Unable to connect to Flux: broker socket /run/flux/local was not found|away",
        "flux-batch: ERROR: user has max active jobs|full",
        "flux-batch: ERROR: Invalid queue 'nowhere' specified|refused"
      })
  void onlyAPassingObstacleIsTriedAgain(String errors, String kind) throws IOException {
    replies.on("flux batch", false, "", errors);
    assertThat(obstacle()).isEqualTo(kind);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "SCHED|``|QUEUED|false",
        "DEPEND|``|QUEUED|false",
        "RUN|``|OTHER|false",
        "CLEANUP|``|WINDING_UP|false",
        "INACTIVE|``|ENDED|false",
        "INACTIVE|exec|ENDED|false",
        "INACTIVE|alloc|QUEUED|true",
        "RUN|cancel|CANCELLED|false",
        "CLEANUP|timeout|OUT_OF_TIME|false",
        "INACTIVE|oom|OUT_OF_MEMORY|false",
        "RUN|node-failure|NODE_FAILED|false",
        "INACTIVE|preempt|PREEMPTED|false"
      })
  void eachStateIsRead(String word, String exception, Phase phase, boolean hopeless)
      throws IOException {
    replies.on("flux jobs", "ranksum-app|f3Xy|" + word + "|16|" + exception + "|");
    assertThat(state().phase()).isEqualTo(phase);
    assertThat(state().hopeless()).isEqualTo(hopeless);
  }

  @Test
  void anIdIsKeptInPlainLetters() throws IOException {
    replies.on("flux batch", Character.toString(0x192) + "3Xy");
    assertThat(submit()).isEqualTo(new Submission.Accepted("f3Xy"));
  }

  @Test
  void theLimitIsThatOfTheNamedOrTheDefaultQueue() throws IOException {
    replies.on("flux queue", "debug|1800.0\nbatch*|86400.0\nlong|inf");
    assertThat(scheduler.mostMinutes(request("ranks: 2"))).hasValue(1440);
    assertThat(scheduler.mostMinutes(request("partition: debug"))).hasValue(30);
    assertThat(scheduler.mostMinutes(request("partition: long"))).isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "nodes: 1; ranks: 2|4.1.4|mpirun -n 2 ./app",
        "nodes: 2; gpus_per_rank: 1|4.1.4|flux run --nodes=2 --ntasks=2 --gpus-per-task=1 -o exit-timeout=none -o cpu-affinity=per-task -o exit-on-error ./app",
        "ranks: 2; cpus_per_rank: 4; launcher_args: -o cpu-affinity=off|5.0.8|flux run -o pmi=pmix --ntasks=2 --cores-per-task=4 -o exit-timeout=none -o exit-on-error -o cpu-affinity=off ./app"
      })
  void onlyFluxReachesOtherNodes(String keys, String version, String command) throws IOException {
    Case wanted = request("mpi: ./app; " + keys).wanted();
    MpiLauncher found = new MpiLauncher("mpirun", MpiLauncher.Family.OPEN_MPI, version, 2);
    assertThat(
            scheduler
                .rankStarter(wanted, Optional.empty())
                .command(found, (Program.Mpi) wanted.program(), "./app", List.of())
                .text())
        .isEqualTo(command);
  }
}
