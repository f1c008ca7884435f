package dev.ranksum.experiment.diagnosis;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LastWordsTest {
  private static final String ABORT =
      """
      ------------------------------------------------------------
      MPI_ABORT was invoked on rank 0 in communicator MPI_COMM_WORLD
      with errorcode 1.
      ------------------------------------------------------------
      [node:12] [[1,0],0] ORTE_ERROR_LOG: Data unpack failed in file show_help.c at line 501
      """;

  private static final String OPEN_MPI =
      """
      [vm][[40258,1],1][btl_tcp_proc.c:266:create_interface_graph] Unable to find reachable pairing
      [vm:17275] *** Process received signal ***
      [vm:17275] Signal: Aborted (6)
      [vm:17275] [ 0] /lib/libc.so.6(abort+0xd3)[0x7fb802844472]
      [vm:17275] *** End of error message ***
      ------------------------------------------------------------
      Primary job  terminated normally, but 1 process returned
      a non-zero exit code. Per user-direction, the job has been aborted.
      ------------------------------------------------------------
      prterun noticed that process rank 1 with PID 17275 on node vm exited on
      signal 6 (Aborted).
      ------------------------------------------------------------
      """;

  private static final String MPICH =
      """
      ===========================================================
      =   BAD TERMINATION OF ONE OF YOUR APPLICATION PROCESSES
      =   EXIT CODE: 6
      ===========================================================
      YOUR APPLICATION TERMINATED WITH THE EXIT STRING: Aborted (signal 6)
      This typically refers to a problem with your application.
      Please see the FAQ page for debugging suggestions
      """;

  private static String cause(String stderr, String stdout) {
    return new LastWords(stderr, stdout, 6).cause().map(LastWords.Quote::text).orElse("");
  }

  private static String trouble(String stderr) {
    return new LastWords(stderr, "", 0).trouble().map(LastWords.Quote::text).orElse("");
  }

  /** A tilde ends a line. */
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '^',
      textBlock =
          """
          double free or corruption (out) | double free or corruption (out)
          app: a.c:3: f: Assertion `n > 0' failed. | a.c:3: f: Assertion `n > 0' failed.
          ==7==ERROR: AddressSanitizer: SEGV on 0x0~  #0 0x1 in f~SUMMARY: AddressSanitizer: SEGV a.c:3 in f | AddressSanitizer: SEGV a.c:3 in f
          terminate called after throwing an instance of 'Bad'~  what():  no mesh | terminate called after throwing an instance of 'Bad': no mesh
          At line 7 of file f.f90~Fortran runtime error: End of file~Error termination. Backtrace: | Fortran runtime error: End of file, at f.f90:7
          Program received signal SIGFPE: Bad operation.~#3  0x5 in f~  at /a/f.f90:9 | Program received signal SIGFPE: Bad operation at /a/f.f90:9
          Traceback (most recent call last):~  File "p.py", line 6, in go~    f()~  File "/x/site-packages/n.py", line 2, in f~KeyError: 'dt' | KeyError: 'dt', at p.py:6
          [vm:1] *** An error occurred in MPI_Recv~[vm:1] *** MPI_ERR_TRUNCATE: message truncated | MPI_ERR_TRUNCATE: message truncated, in MPI_Recv
          Abort(80) on node 1: Fatal error in internal_Send: Invalid rank, error stack:~internal_Send(12): MPI_Send() failed~internal_Send(78).: Invalid rank has value 99 | Fatal error in internal_Send: Invalid rank: Invalid rank has value 99
          ERROR: the density is negative | ERROR: the density is negative
          """)
  void theCauseIsQuotedUnderEachLauncherAndAtATimeout(String report, String quote) {
    String printed = "reading the mesh\n" + report.replace('~', '\n') + "\n";
    assertThat(cause(printed + OPEN_MPI.repeat(300), "step 1\n")).isEqualTo(quote);
    assertThat(cause(printed, "step 1\n" + MPICH)).isEqualTo(quote);
    assertThat(cause("", printed + MPICH)).isEqualTo(quote);
    assertThat(trouble(printed)).isEqualTo(quote);
  }

  @Test
  void whatASlowRunPrintsIsNoTrouble() {
    assertThat(
            trouble(
                """
                step 4
                error = 1e-5
                Error: 0.25
                error norm 3
                using the default signal
                [0]PETSC ERROR: Caught signal number 15 Terminate
                mpirun: abort is already in progress
                """))
        .isEmpty();
  }

  @Test
  void theLastLineBeforeAFaultOfMemoryIsNotItsCause() {
    String fault = OPEN_MPI.replace("6 (Aborted)", "11 (Segmentation fault)");
    assertThat(cause("step 4\n" + fault, "")).endsWith("signal 11 (Segmentation fault).");
    assertThat(cause("no mesh\n" + OPEN_MPI, "")).isEqualTo("no mesh");
  }

  @Test
  void aRanksLastWordsComeBeforeTheNoticeOfItsAbort() {
    assertThat(cause("cannot open input.dat\n" + ABORT, "")).isEqualTo("cannot open input.dat");
    assertThat(cause(ABORT, "")).startsWith("MPI_ABORT was invoked on rank 0");
    assertThat(new LastWords(ABORT, MPICH, 6).showsACrash()).isFalse();
    assertThat(new LastWords("", MPICH, 6).showsACrash()).isTrue();
  }

  @Test
  void aMessageThatOpenMpiHasLostIsToldByTheExitCode() {
    assertThat(cause(ABORT.substring(ABORT.indexOf("[node")), "step 4\n")).endsWith("MPI_ERR_RANK");
  }

  @Test
  void aBuildIsExplainedByItsCause() {
    assertThat(
            cause(
                "u.c:(.text+0xa): undefined reference to `f'\ncollect2: error: ld returned 1\n",
                ""))
        .endsWith("undefined reference to `f'");
    assertThat(cause("CMake Error at CMakeLists.txt:8 (find_program):\n  Could not find X\n", ""))
        .endsWith("(find_program): Could not find X");
  }

  @Test
  void openMpi5IsQuotedByItsCause() {
    String delay = "\0[node:12] Delaying for 1 seconds before aborting\n";
    assertThat(cause("no input\n" + delay, "")).isEqualTo("no input");
    assertThat(
            cause(
                "All nodes which are allocated for this job are already filled.\n"
                    + delay
                    + "*** An error occurred in MPI_Comm_spawn\n",
                ""))
        .endsWith("already filled.");
    assertThat(
            cause(
                "prterun has exited due to process rank 1 exiting\nimproperly.\n\n3. this process called MPI_Abort\n",
                ""))
        .isEqualTo("prterun has exited due to process rank 1 exiting improperly.");
  }

  @Provide
  Arbitrary<List<String>> pieces() {
    return Arbitraries.oneOf(
            Arbitraries.strings().ofMaxLength(20),
            Arbitraries.of(
                "\n",
                "Traceback (most recent call last):",
                "At line 1 of file ",
                "ERROR: AddressSanitizer: ",
                "Fatal error in f: ",
                "/reports/$1.c:3",
                ABORT,
                OPEN_MPI))
        .list()
        .ofMaxSize(8);
  }

  @Property(seed = "25", tries = 300)
  void anyOutputGivesAtMostOneShortLine(@ForAll("pieces") List<String> pieces) {
    String text = String.join("", pieces);
    assertThat(List.of(cause(text, ""), cause("", text), trouble(text)))
        .allSatisfy(line -> assertThat(line).doesNotContain("\n").hasSizeLessThan(2000));
  }
}
