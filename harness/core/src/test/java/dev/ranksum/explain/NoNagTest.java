package dev.ranksum.explain;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What is told once, and what is not told at all. */
class NoNagTest {
  private static final String TOTAL =
      """
      command: cat time.txt
      repetitions: 1
      collect: {format: table, start: region, ungated: time}
      """;

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) {
    project = new Sandbox(folder);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
      9   | []                                            | true
      0.5 | []                                            | false
      9   | [{region: total, measure: time, gate: false}] | false
      9   | [{kind: timed, gate: false}]                  | false
      9   | [{region: other, gate: false}]                | true
      """)
  void anUngatedTimeIsWarnedOfIfItGrewAndNoToleranceWaivesIt(
      String seconds, String tolerances, boolean warns) throws IOException {
    project.scenario("s", TOTAL + "tolerances: " + tolerances);
    project.write("scenarios/s/time.txt", "region time[s]\ntotal 3.0\n");
    project.runAndApprove();
    project.replace("scenarios/s/time.txt", "3.0", seconds);

    assertThat(project.ranksum("run").expect(OK).output().contains("which is not gated"))
        .isEqualTo(warns);
  }

  @Test
  void answersOfOneNameInTwoScenariosAreJoinedOnlyIfTheyMovedAlike() throws IOException {
    for (String name : List.of("a", "b", "c")) {
      project.printing(name, "result", "energy = 1.0000\n");
    }
    project.runAndApprove();
    project.printing("a", "result", "energy = 2.0000\n");
    project.printing("b", "result", "energy = 1.0500\n");
    project.printing("c", "result", "energy = 2.0000\n");

    project.ranksum("run").expect(REGRESSED, "b: main energy 1 -> 1.05", "c: likewise");
  }

  @Test
  void workThatRoseInTheCLibraryIsNotPutDownToAnotherCasesLine() throws IOException {
    Tools.require("valgrind");
    project.write(
        "scenarios/s/s.c",
        """
        #include <stdlib.h>
        #define MORE 1
        volatile double sum;
        int main(int argc, char **argv) {
          int own = argv[1][0] == 'o';
          for (int i = 0; i < (own ? MORE : 1) * 100000; i++) sum += i;
          for (int i = 0; i < (own ? 1 : MORE) * 500; i++) sum += strtod("1.2345678e-7", 0);
        }
        """);
    project.scenario(
        "s",
        """
        matrix: {code: [own, library]}
        build: cc -O1 -g -o s s.c
        command: ./s {{ code }}
        collect: {format: work, cache: false}
        """);
    project.runAndApprove();
    project.replace("scenarios/s/s.c", "MORE 1", "MORE 3");

    assertThat(project.ranksum("run").expect(REGRESSED, "main (s.c:6)", "main (s.c:7)").output())
        .doesNotContain("likewise");
  }
}
