package dev.ranksum.run;

import static dev.ranksum.model.ExitCode.FAIL_ON;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import dev.ranksum.testing.Sandbox;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Every way in which a change can arrive, against every kind of reference, for every kind of
 * metric.
 */
class GreenIT {
  enum Mode {
    STORED(true, "--no-confirm"),
    CONFIRMED(true),
    AGAINST_A_COMMIT(false, "--against=base"),
    AGAINST_A_FOLDER(false, "--against=../copy"),
    AGAINST_A_COMMIT_AND_STORED(true, "--against=base"),
    AGAINST_A_FOLDER_AND_STORED(true, "--against=../copy");

    final boolean hasBaseline;
    final String option;

    Mode(boolean hasBaseline) {
      this(hasBaseline, "--gate=timed,exact,result");
    }

    Mode(boolean hasBaseline, String option) {
      this.hasBaseline = hasBaseline;
      this.option = option;
    }

    /** What the base can only share with the work tree; empty where it has all of its own. */
    String shared(Arrival arrival) {
      if (arrival == Arrival.GENERATED_FILE && option.equals("--against=base")) {
        return "scenarios/s/generated";
      }
      return arrival == Arrival.INSTALLED_PROGRAM && !hasBaseline ? "bin/solver" : "";
    }
  }

  static Stream<Arguments> cells() {
    return Stream.of(Arrival.values())
        .flatMap(arrival -> Stream.of(Mode.values()).map(mode -> Arguments.of(arrival, mode)));
  }

  @ParameterizedTest
  @MethodSource("cells")
  void threeTimesWorseIsRedOrNamedAsNotJudgedAndNoChangeIsGreen(
      Arrival arrival, Mode mode, @TempDir Path folder) throws Exception {
    Sandbox project = new Sandbox(folder.resolve("project"));
    arrival.start(project);
    project.commit();
    if (mode.hasBaseline) {
      project.ranksum("run").expect(OK);
      project.ranksum("approve").expect(OK);
      project.commit();
    }
    project.git("tag", "base");
    project.shell("cp -a . ../copy");

    String shared = mode.shared(arrival);
    Sandbox.Result unchanged =
        project
            .ranksum(
                "run",
                mode.option,
                shared.isEmpty() ? "--fail-on=new,inconclusive" : "--fail-on=inconclusive")
            .expect(OK, "1 passed");
    assertThat(unchanged.output().contains("warning"))
        .as(unchanged.output())
        .isEqualTo(!shared.isEmpty());

    arrival.change(project);
    project.git("add", "--all");
    project.git("commit", "--no-gpg-sign", "--allow-empty", "--message=Change");
    Sandbox.Result changed = project.ranksum("run", mode.option, "--fail-on=new");
    if (mode.hasBaseline || shared.isEmpty()) {
      changed.expect(REGRESSED);
      assertThat(Stream.of("timed", "exact", "result"))
          .allSatisfy(
              kind ->
                  assertThat(project.metric("s", "main", kind).get("verdict").asText())
                      .as(changed.output())
                      .isEqualTo(kind.equals("result") ? "changed" : "regressed"));
    } else {
      changed.expect(FAIL_ON, "not judged, since both sides share it", shared);
    }
  }
}
