package dev.ranksum.instrument.path;

import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * The critical path of real programs: what makes it longer is told, and timing does not move it.
 */
class PathIT {
  private static final String CASE = "s[ranks=4]";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    Tools.require("valgrind");
    Tools.require("mpicc.mpich");
    project = new Sandbox(folder.resolve("with a blank"));
    for (String source : List.of("course.c", "turns.f90")) {
      project.write(source, Resource.text(PathIT.class, source));
    }
  }

  private void scenario(String mpi, int ranks, String build, String keys) throws IOException {
    project.scenario(
        "s",
        """
        ranks: %d
        repetitions: 1
        warmup: 0
        build: %s
        launcher: mpirun.%s
        mpi: ./app {{ source_dir }}/mode
        tolerances: [{kind: timed, gate: false}]
        collect: [{format: work, cache: false%s}]
        """
            .formatted(ranks, build, mpi, keys));
  }

  private void course(String mpi, String mode) throws IOException {
    Tools.require("mpicc." + mpi);
    scenario(mpi, 4, "mpicc." + mpi + " -g -O1 -fopenmp -o app {{ source_dir }}/course.c", "");
    project.write("mode", mode);
  }

  private static int lineOf(String label) {
    return Resource.text(PathIT.class, "course.c")
        .split("/\\* " + label + " \\*/", -1)[0]
        .split("\n", -1)
        .length;
  }

  private List<String> findingsOf(String mode) throws IOException {
    project.write("mode", mode);
    project.ranksum("run").expect(REGRESSED);
    return project.result(CASE).get("findings").findValuesAsText("text");
  }

  private JsonNode path(String caseId) throws IOException {
    return project.metric(caseId, "application", "critical_path");
  }

  @Test
  void aChainAndALostOverlapAreRedAtTheirLines() throws IOException {
    course("mpich", "plain");
    project.runAndApprove();

    assertThat(findingsOf("chain"))
        .anyMatch(
            text ->
                text.matches(
                    "critical path \\+\\d+ %, with the same work: ranks now wait for each other in turn at course.c:"
                        + lineOf("chain")));
    assertThat(findingsOf("early"))
        .singleElement()
        .asString()
        .endsWith(
            "the wait at course.c:" + lineOf("early") + " no longer overlaps the computation");
  }

  @Test
  void neitherTimingNorTheMpiMovesAFarmAWildcardOrAPoll() throws IOException {
    course("mpich", "choices a");
    assertThat(project.ranksum("run").expect(OK).output())
        .doesNotContain("critical path", "may not repeat");
    double instructions =
        project.metric(CASE, "application", "instructions").get("current").asDouble();
    double first = path(CASE).get("current").asDouble();

    course("openmpi", "choices b");
    project.ranksum("run").expect(OK);

    assertThat(path(CASE).get("current").asDouble()).isCloseTo(first, withinPercentage(0.5));
    assertThat(project.metric(CASE, "application", "instructions").get("current").asDouble())
        .isCloseTo(instructions, withinPercentage(0.5));
  }

  @Test
  void aProgramThatCountsOnATestEndsAsItDoesAlone() throws IOException {
    scenario("mpich", 2, "mpicc.mpich -g -o app {{ source_dir }}/course.c", "");
    project.write("mode", "sure");
    assertThat(project.ranksum("run").expect(OK).output()).doesNotContain("succeed at once");

    project.write("mode", "sure a");
    project.ranksum("run").expect(OK, "tests of requests that must succeed at once");
  }

  @Test
  void fortranIsFollowedAndAnotherMpisCompilerIsNamed() throws IOException {
    Tools.require("mpif90.mpich");
    String build = "mpif90.mpich -g -O1 -o app {{ source_dir }}/turns.f90";
    scenario("mpich", 2, build, "");
    project.ranksum("run").expect(OK);
    assertThat(path("s[ranks=2]").findValue("serialisation").asDouble()).isBetween(0.49, 0.53);

    scenario("mpich", 2, build, ", compiler: mpicc.openmpi");
    project
        .ranksum("run")
        .expect(OK, "it has no critical path", "built for another MPI than that of app");
  }
}
