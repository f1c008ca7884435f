package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The life of a defect: found, approved, moved, copied, mended, and brought back. */
class DefectsIT {
  private static final String PAST = "sink = block[4];";
  private static final String BEFORE = "sink = block[-1];";
  private static final String SCENARIO =
      "build: cc -g -o app *.c\ncommand: ./app\nwarmup: 0\ncollect: [memcheck]\n";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    Tools.require("valgrind");
    project = new Sandbox(folder);
    project.scenario("s", SCENARIO);
    project.write("scenarios/s/other.c", "void other(int *block) {}\n");
  }

  /** The first of the lines is line 6. */
  private void program(String... lines) throws IOException {
    project.write(
        "scenarios/s/app.c",
        """
        #include <stdlib.h>
        volatile int sink;
        void other(int *block);
        int main(void) {
          int *block = calloc(4, sizeof *block);
        %s  other(block);
        }
        """
            .formatted(String.join("\n", lines).indent(2)));
  }

  @Test
  void itIsRedUntilItIsApprovedAndStaysApprovedWhereverItMoves() throws IOException {
    program(PAST);
    project.scenario(
        "s", SCENARIO + "tolerances: [{band: 500%}, {kind: exact, absolute: 9, gate: false}]");
    project.ranksum("run", "--gate=result").expect(REGRESSED, "invalid read: 4 bytes at app.c:6");
    assertThat(project.read("reports/latest/cases/s.html"))
        .contains("New: invalid read", "<code>  " + PAST)
        .doesNotContain("Call sites");
    assertThat(project.result("s").at("/findings/0").toString()).contains("scenarios/s/app.c");
    project.ranksum("approve").expect(OK, "This accepts 1 defect.", "app.c:6");
    Map<String, String> approved = project.baselines();

    program();
    String moved =
        "extern volatile int sink;\nvoid other(int *block) {\n  for (int i = 0; i < 9; i++)\n\t\tsink=block[ 4 ];\n}\n";
    project.write("scenarios/s/other.c", moved);
    project.ranksum("run").expect(OK, "1 passed");
    assertThat(project.result("s").get("message").asText()).contains("1 known defect");
    project.ranksum("approve", "--metric=*/defects").expect(OK);
    assertThat(project.baselines()).isEqualTo(approved);

    project.write("scenarios/s/other.c", moved);
    program(PAST);
    project.ranksum("run").expect(REGRESSED, "at other.c:4", "2 call paths have this defect");

    project.scenario("s", SCENARIO.replace("[memcheck]", "[]"));
    project.ranksum("run").expect(FAILED, "invalid read in main may still be there");
  }

  @Test
  void oneThatIsMendedExcusesNoOtherAndMayNotComeBack() throws IOException {
    program(PAST);
    project.ranksum("run").expect(REGRESSED);
    project.ranksum("approve").expect(OK);

    program(BEFORE);
    project.ranksum("run").expect(REGRESSED, "4 bytes before a block");

    program();
    project.ranksum("run").expect(OK, "improved", "invalid read in main is mended");
    assertThat(project.ranksum("approve").expect(OK, "mended").output()).doesNotContain("accepts");
    assertThat(project.baselines().toString()).doesNotContain("invalid read");

    program(PAST);
    project.ranksum("run").expect(REGRESSED, "app.c:6");
  }

  @Test
  void aChangeAnswersOnlyForItsOwnAndBisectFindsIt() throws Exception {
    project.git("init");
    project.write(".gitignore", "reports\n");
    program(PAST);
    project.commit();
    project.git("tag", "old");
    program(PAST, BEFORE);
    project.commit();
    String culprit = project.git("rev-parse", "--short", "HEAD").strip();
    program("", PAST, BEFORE);
    project.commit();

    project
        .ranksum("run", "--against=old")
        .expect(REGRESSED, "s: invalid read: 4 bytes at app.c:8", "the base has this defect too");
    assertThat(project.result("s").get("findings")).hasSize(1);
    project.ranksum("bisect").expect(OK, culprit, "app.c:7");

    project.ranksum("approve", "--reason=harmless").expect(OK, "This accepts 2 defects.");
    project
        .ranksum("run", "--against=old", "--fail-on=weakened")
        .expect(OK, "accepts the defect invalid read at app.c:8; reason: harmless");
  }
}
