package dev.ranksum.instrument.work;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.model.CaseFailure;
import dev.ranksum.profile.code.FunctionName;
import dev.ranksum.testing.Rows;
import dev.ranksum.testing.Sandbox;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CallgrindFormatTest {
  /** One function calls another, which has a line that was inlined from a header. */
  private static String profile(int pid, int inLoop) {
    return """
        # callgrind format
        version: 1
        creator: callgrind-3.19.0
        pid: %d
        positions: instr line
        events: Ir Dr Dw I1mr D1mr D1mw ILmr DLmr DLmw

        ob=(1) /bin/app
        fl=(1) /src/app.c
        fn=(1) main
        0x1000 5 100 10 10 2 3 5 1 1
        cfn=(2) smooth(double*, int) [clone .constprop.0]
        calls=1 0x2000 20
        +4 +1 %d
        fn=(2)
        0x2000 20 %d
        fi=(2) /src/norm.h
        +8 -17 50
        fe=(1)
        * 21 25

        totals: %d 10 10 2 3 5 1 1
        """
        .formatted(pid, inLoop + 75, inLoop, inLoop + 175);
  }

  @Test
  void callsAreNotCountedTwiceAndCyclesWeighEachLevelOfTheCache() throws IOException {
    Rows rows = Rows.of(profile(7, 1000));
    // 1,185 accesses hit the first level, 8 the last, and 2 go to memory.
    assertThat(rows.values.values()).containsExactly(1175.0, 1185.0 + 8 * 5 + 2 * 35, 10.0);
  }

  @Test
  void showListsTheFunctionsAndCompareNamesTheLine(@TempDir Path folder) throws IOException {
    Sandbox project = new Sandbox(folder);
    for (int pid : List.of(7, 8)) {
      project.write("old/callgrind.out." + pid, profile(pid, 1000));
      project.write("new/callgrind.out." + pid, profile(pid, 1030).replace("\n", "\r\n"));
    }
    assertThat(project.ranksum("show", "old").expect(OK, "2 ranks").output())
        .containsPattern("smooth +app.c:20 +2150");
    project
        .ranksum("compare", "old", "new")
        .expect(
            REGRESSED,
            "application instructions +2.6 %; 100 % of it in smooth (app.c:20), on both ranks");
    project.write("new/callgrind.out.7", profile(7, 1005).replace("smooth", "renamed"));
    project.write("new/callgrind.out.8", profile(8, 1000).replace("smooth", "renamed"));
    project.ranksum("compare", "old", "new").expect(OK);
  }

  @Test
  void aSplitFunctionIsNotBlamedForANewLine(@TempDir Path folder) throws IOException {
    Sandbox project = new Sandbox(folder);
    String head = "# callgrind format\npositions: line\nevents: Ir\nob=/bin/app\nfl=/src/app.c\n";
    project.write("old/callgrind.out.7", head + "fn=smooth\n5 7000\n6 6000\ntotals: 13000\n");
    project.write(
        "new/callgrind.out.7",
        head + "fn=smooth\n6 6000\n7 2500\nfn=halve\n2 7000\ntotals: 15500\n");
    project.ranksum("compare", "old", "new").expect(REGRESSED, "100 % of it in smooth (app.c:7)");
  }

  /** Two lines allocate through a template, and qsort calls the program back. */
  private static String withRuntime(int ofPack) {
    return """
        # callgrind format
        positions: line
        events: Ir
        ob=/bin/app
        fl=/src/app.c
        fn=pack
        7 10
        cfn=std::allocate
        calls=1 1
        7 %d
        fn=main
        20 10
        cob=/lib/libc.so.6
        cfn=malloc
        calls=1 1
        20 500
        cob=/lib/libc.so.6
        cfn=qsort
        calls=1 1
        21 9300
        fn=compare
        30 9000
        fl=/usr/include/c++/12/new
        fn=std::allocate
        99 5
        cob=/lib/libc.so.6
        cfn=malloc
        calls=1 1
        99 %d
        ob=/lib/libc.so.6
        fl=malloc.c
        fn=malloc
        1 100
        cfn=0x0000000000001234
        calls=1 1
        1 %d
        fn=0x0000000000001234
        1 %<d
        fn=qsort
        1 300
        cob=/bin/app
        cfn=compare
        calls=1 30
        1 9000
        totals: %d
        """
        .formatted(ofPack + 5, ofPack, ofPack + 400, ofPack + 9825);
  }

  @Test
  void theRuntimesWorkIsChargedToTheLinesThatCallIt(@TempDir Path folder) throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write("old/callgrind.out.7", withRuntime(1000));
    project.write("new/callgrind.out.7", withRuntime(3000));
    assertThat(project.ranksum("show", "old").expect(OK).output())
        .containsPattern("compare +app.c:30 +9000")
        .containsPattern("pack +app.c:7 +1015")
        .containsPattern("main +app.c:20 +810")
        .doesNotContain("malloc", "qsort", "libc");
    project.ranksum("compare", "old", "new").expect(REGRESSED, "100 % of it in pack (app.c:7)");
  }

  @ParameterizedTest
  @CsvSource({"1000, and not more instructions (0 %)", "1100, and more instructions (+8.5 %)"})
  void instructionsAreRuledOutOnlyIfTheyHeldStill(int inLoop, String words, @TempDir Path folder)
      throws IOException {
    Sandbox project = new Sandbox(folder);
    project.write("old/callgrind.out.7", profile(7, 1000));
    project.write("new/callgrind.out.7", profile(7, inLoop).replace(" 2 3 5 1 1", " 90 3 5 1 1"));
    project.ranksum("compare", "old", "new").expect(REGRESSED, "from more cache misses", words);
  }

  @Property(seed = "1")
  void aFileThatIsCutOrHasLostALineIsRefusedOrReadsTheSame(
      @ForAll @IntRange(min = 20, max = 330) int at, @ForAll boolean cut) throws IOException {
    String whole = profile(7, 1000);
    int position = Math.min(at, whole.indexOf("totals:") + 10);
    String damaged =
        cut
            ? whole.substring(0, position)
            : whole.substring(0, whole.lastIndexOf('\n', position))
                + whole.substring(whole.indexOf('\n', position + 1));
    try {
      assertThat(Rows.of(damaged, "format=callgrind").values).isEqualTo(Rows.of(whole).values);
    } catch (CaseFailure e) {
      assertThat(e).hasMessageMatching("(?s).*:\\d+: .*");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '"',
      textBlock =
          """
      relax.constprop.0.isra.0                         | relax
      solve._omp_fn.3                                  | solve
      fib'2                                            | fib
      __grid_MOD_smooth                                | smooth
      Mesh::at(std::function<int (int)>, int) const    | Mesh::at
      Kernel::operator()(int) [clone .cold]            | Kernel::operator()
      (below main)                                     | (below main)
      """)
  void aFunctionIsCalledWhatItsAuthorCalledIt(String symbol, String name) {
    assertThat(FunctionName.of(symbol)).isEqualTo(name);
  }
}
