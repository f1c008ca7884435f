package dev.ranksum.launch.batch;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.launch.batch.Scheduler.Submission;
import dev.ranksum.launch.batch.Scheduler.Ticket;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import org.junit.jupiter.api.io.TempDir;

/** One scheduler on prepared replies, and one job of it. */
public abstract class WithReplies<S extends Scheduler> {
  protected final Replies replies = new Replies();
  protected final S scheduler;
  protected final List<Ticket> job;

  @TempDir protected Path folder;

  protected WithReplies(Function<Replies, S> create, String id) {
    scheduler = create.apply(replies);
    job = List.of(new Ticket("ranksum-app", id));
  }

  protected JobRequest request(String keys) throws IOException {
    return Replies.request(folder, keys);
  }

  protected Submission submit() throws IOException {
    return scheduler.submit(request("ranks: 2"), "ranksum-app", folder);
  }

  protected JobState state() throws IOException {
    return scheduler.states(job).map(found -> found.get("ranksum-app")).orElseThrow();
  }

  /** Why a submission is not accepted: "full", "away" or "refused". */
  protected String obstacle() throws IOException {
    Submission submission = submit();
    assertThat(submission).isNotInstanceOf(Submission.Accepted.class);
    return submission instanceof Submission.Deferred deferred
        ? (deferred.queueIsFull() ? "full" : "away")
        : "refused";
  }
}
