package dev.ranksum.experiment.side;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class FailureCauseTest {
  private static final String ABORT =
      """
      ------------------------------------------------------------
      MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD
      with errorcode 1.
      ------------------------------------------------------------
      [node:12] [[1,0],0] ORTE_ERROR_LOG: Data unpack failed in file show_help.c at line 501
      """;

  @Test
  void aRanksLastWordsComeBeforeTheNoticeOfItsAbort() {
    assertThat(FailureCause.of("cannot open input.dat\n" + ABORT, ""))
        .isEqualTo(": cannot open input.dat");
    assertThat(FailureCause.of(ABORT, "")).startsWith(": MPI_ABORT was invoked on rank 0");
  }

  @Test
  void aBuildIsExplainedByItsCause() {
    assertThat(
            FailureCause.of(
                "u.c:(.text+0xa): undefined reference to `f'\ncollect2: error: ld returned 1\n",
                ""))
        .endsWith("undefined reference to `f'");
    assertThat(
            FailureCause.of(
                "CMake Error at CMakeLists.txt:8 (find_program):\n  Could not find X\n", ""))
        .endsWith("(find_program): Could not find X");
  }

  @Test
  void openMpi5IsQuotedByItsCause() {
    String delay = "\0[node:12] Delaying for 1 seconds before aborting\n";
    assertThat(FailureCause.of("no input\n" + delay, "")).isEqualTo(": no input");
    assertThat(
            FailureCause.of(
                "All nodes which are allocated for this job are already filled.\n"
                    + delay
                    + "*** An error occurred in MPI_Comm_spawn\n",
                ""))
        .contains("filled. To spawn", "--oversubscribe");
    assertThat(
            FailureCause.of(
                "prterun has exited due to process rank 1 exiting\nimproperly.\n\n3. this process called MPI_Abort\n",
                ""))
        .isEqualTo(": prterun has exited due to process rank 1 exiting improperly.");
  }

  @Test
  void aMisleadingMessageGetsAdvice() {
    assertThat(FailureCause.of("./run.sh: cannot execute: required file not found\n", ""))
        .contains("Windows line ends");
  }
}
