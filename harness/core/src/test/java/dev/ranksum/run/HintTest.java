package dev.ranksum.run;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class HintTest {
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
    assertThat(Hint.of("cannot open input.dat\n" + ABORT, "")).isEqualTo(": cannot open input.dat");
    assertThat(Hint.of(ABORT, "")).startsWith(": MPI_ABORT was invoked on rank 0");
  }

  @Test
  void aBuildIsExplainedByItsCause() {
    assertThat(
            Hint.of(
                "u.c:(.text+0xa): undefined reference to `f'\ncollect2: error: ld returned 1\n",
                ""))
        .endsWith("undefined reference to `f'");
    assertThat(Hint.of("CMake Error at CMakeLists.txt:8 (find_program):\n  Could not find X\n", ""))
        .endsWith("(find_program): Could not find X");
  }

  @Test
  void aMisleadingMessageGetsAdvice() {
    assertThat(Hint.of("./run.sh: cannot execute: required file not found\n", ""))
        .contains("Windows line ends");
  }
}
