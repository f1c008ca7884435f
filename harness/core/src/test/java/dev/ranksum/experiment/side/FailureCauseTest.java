package dev.ranksum.experiment.side;

import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.launch.Outcome;
import dev.ranksum.model.sample.Load;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class FailureCauseTest {
  @TempDir Path folder;

  private FailureCause after(String stderr) throws IOException {
    Path errors = Files.writeString(folder.resolve("stderr"), stderr);
    Path output = Files.writeString(folder.resolve("stdout"), "");
    return new FailureCause(
        new Outcome(1, false, 1, Load.UNKNOWN, output, errors, false, Optional.empty()));
  }

  @Test
  void aMisleadingMessageGetsAdvice() throws IOException {
    assertThat(after("./run.sh: cannot execute: required file not found\n").text())
        .contains("Windows line ends");
    assertThat(after("All nodes which are allocated for this job are already filled.\n").text())
        .contains("filled. To spawn", "--oversubscribe");
  }

  @Test
  void aTimeoutAdvisesMoreTimeOnlyIfNothingElseIsWrong() throws IOException {
    Duration limit = Duration.ofSeconds(2);
    assertThat(after("step 4\n").timedOut(limit)).endsWith("raise its timeout.");
    assertThat(after("malloc(): corrupted top size\n").timedOut(limit))
        .isEqualTo("timed out after 2 s. It had printed: malloc(): corrupted top size.");
  }
}
