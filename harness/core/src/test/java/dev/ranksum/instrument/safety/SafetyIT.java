package dev.ranksum.instrument.safety;

import static dev.ranksum.model.ExitCode.FAILED;
import static dev.ranksum.model.ExitCode.OK;
import static dev.ranksum.model.ExitCode.REGRESSED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.ranksum.testing.Python;
import dev.ranksum.testing.Sandbox;
import dev.ranksum.testing.Tools;
import dev.ranksum.text.Resource;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The check finds what an MPI lets pass, at its lines, and nothing in a correct program. */
class SafetyIT {
  private static final Pattern PLACE =
      Pattern.compile("(wrong\\.c|right\\.c|exchange\\.f90):(\\d+)");
  private static final String ONCE = "repetitions: 1\nwarmup: 0\n";

  private Sandbox project;

  @BeforeEach
  void start(@TempDir Path folder) throws IOException {
    project = new Sandbox(folder.resolve("with a blank"));
    for (String source : List.of("wrong.c", "right.c", "exchange.f90")) {
      project.write(source, Resource.text(SafetyIT.class, source));
    }
  }

  private void scenario(String name, String mpi, String source, String keys) throws IOException {
    String compiler = (source.endsWith(".c") ? "mpicc." : "mpif90.") + mpi;
    Tools.require(compiler);
    project.scenario(
        name,
        ONCE
            + "build: %s -g -w -pthread -o app {{ source_dir }}/%s\nlauncher: mpirun.%s\n"
                .formatted(compiler, source, mpi)
            + keys);
  }

  /** Each place becomes the label of its line. */
  private static String labelled(String text) {
    return PLACE.matcher(text).replaceAll(SafetyIT::labelOf);
  }

  private static String labelOf(MatchResult place) {
    return Resource.text(SafetyIT.class, place.group(1))
        .lines()
        .toList()
        .get(Integer.parseInt(place.group(2)) - 1)
        .replaceFirst(".*/\\* (\\w+) \\*/|.*", "<$1>");
  }

  private List<String> findings(String caseId) throws IOException {
    return project.result(caseId).findValues("sentence").stream()
        .map(JsonNode::asText)
        .map(SafetyIT::labelled)
        .toList();
  }

  private static void assertEachOnce(List<String> findings, String patterns) {
    patterns
        .lines()
        .forEach(
            pattern ->
                assertThat(findings)
                    .as("%s in %s", pattern, findings)
                    .filteredOn(one -> Pattern.compile(pattern).matcher(one).find())
                    .hasSize(1));
    assertThat(findings).hasSameSizeAs(patterns.lines().toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"mpich", "openmpi5"})
  void eachErrorIsFoundAtItsLinesAndWhatOnlyLooksLikeOneIsNot(String mpi) throws IOException {
    scenario("wrong", mpi, "wrong.c", "ranks: 3\nmpi: ./app\ncollect: [safety]\n");
    scenario("right", mpi, "right.c", "ranks: 3\nmpi: ./app\ncollect: [safety]\n");

    project.ranksum("run").expect(REGRESSED, "does not follow MPI_Win_fence, MPI_Win_free");

    assertThat(findings("right[ranks=3]")).isEmpty();
    assertThat(project.verdict("right[ranks=3]")).isNotEqualTo("failed");
    assertEachOnce(
        findings("wrong[ranks=3]"),
        """
        rank 0 waits in MPI_Send to 1, tag 7, at <first>; rank 1 waits in MPI_Send to 0, tag 7, at <second>
        MPI_Wait at <started> for MPI_Send_init to 1, tag 0, at <persistent>.*3 times
        MPI_Test at <loop> for MPI_Isend to 1, tag 0, at <tested>
        MPI_Waitany at <any> for MPI_Isend to 1, tag 0, at <chosen>
        tag 1, at <probed>; rank 1 waits in MPI_Send to 0, tag 2, at <unclaimed>
        sends 1 MPI_INT in MPI_Send at <probed>, and rank 1 expects 1 MPI_FLOAT in MPI_Mrecv at <claim>
        MPI_Bcast at <early>; rank 1 waits in MPI_Recv from 0, tag 3, at <late>.*leave the collective
        changes the buffer of MPI_Isend at <changed>
        same bytes in MPI_Sendrecv at <row> as in the pending MPI_Irecv at <column>
        rank 0 receives into the same bytes in MPI_Allreduce at <result> as in the pending MPI_Irecv at <pending>
        at <ring>, like ranks 1-2
        rank 0 sends to 2, tag 9, in MPI_Send at <lost>, and rank 2 never receives it
        rank 0 does not complete MPI_Isend at <open>
        ^rank 2 reduces with MPI_MAX in MPI_Allreduce at <operation>; rank 0 reduces with MPI_SUM
        rank 1 gives 2 MPI_FLOAT to MPI_Gatherv at <types>, and rank 0 expects 2 MPI_INT
        gives 4 MPI_BYTE to MPI_Neighbor_alltoall at <neighbours>
        rank 1 has the root 1 in MPI_Bcast at <root>
        rank 0 calls MPI_Bcast at <order>; rank 1 calls MPI_Scatter at <disorder>
        rank 2 calls MPI_Gatherv at <alone>, and ranks 0-1 never do
        """);
  }

  @Test
  void aLaunchThatFailsStillTellsItsFindings() throws IOException {
    scenario(
        "s",
        "mpich",
        "wrong.c",
        """
        ranks: 2
        matrix: {how: [stuck, unborn]}
        mpi: ./app {{ how }}
        collect: [safety]
        """);
    scenario(
        "probed",
        "mpich",
        "wrong.c",
        """
        ranks: 2
        matrix: {how: [long, unfinished]}
        mpi: ./app {{ how }}
        collect: [probe, safety]
        """);

    project.ranksum("run").expect(FAILED);

    assertThat(failure("probed[how=long,ranks=2]"))
        .contains("sends 2 MPI_INT in MPI_Send at <long>, and rank 1 expects 1 MPI_INT");
    assertThat(failure("probed[how=unfinished,ranks=2]"))
        .contains("MPI_Init at <init>, and exits without MPI_Finalize");
    assertThat(failure("s[how=stuck,ranks=2]"))
        .contains("deadlock: rank 0 waits in MPI_Recv from 1, tag 0, at <stuck>; rank 1 waits");
    assertThat(failure("s[how=unborn,ranks=2]")).contains("<unborn> before MPI_Init");
  }

  @Test
  void aSuiteIsCheckedWithTheMpiOfItsBuildAndARankThatLeavesEarlyIsFound() throws IOException {
    Tools.require("ctest");
    Tools.require("mpicc.mpich");
    project.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.22)
        project(small C)
        enable_testing()
        add_executable(app wrong.c)
        add_test(NAME early COMMAND mpirun.mpich -n 1 ./app unfinished)
        """);
    project.write(
        "ranksum.yaml",
        "builds: {app: 'cmake {{ source_dir }} -DCMAKE_C_COMPILER=mpicc.mpich -DCMAKE_C_FLAGS=-g && make'}");
    project.scenario("s", ONCE + "ctest: app\ncollect: [probe, safety]");

    project.ranksum("run").expect(REGRESSED, "missing finalize", "rank 0 exited with code 0");
  }

  private String failure(String caseId) throws IOException {
    return labelled(project.result(caseId).toString());
  }

  @Test
  void aTestOfASuiteIsCheckedHoweverLongInFortranAndPythonAndCanBeApproved() throws Exception {
    Tools.require("ctest");
    Tools.require("mpif90.openmpi");
    Python.require("mpi4py");
    project.write(
        "swap.py",
        """
        from mpi4py import MPI
        world = MPI.COMM_WORLD
        world.send("first", 1 - world.rank)
        world.recv()
        world.allgather(world.rank)
        """);
    project.write(
        "CMakeLists.txt",
        """
        cmake_minimum_required(VERSION 3.22)
        project(small NONE)
        enable_testing()
        add_test(NAME fortran COMMAND mpirun.openmpi -n 2 ./app)
        add_test(NAME python COMMAND mpirun.openmpi -n 2 /usr/bin/python3 ${CMAKE_SOURCE_DIR}/swap.py)
        """);
    project.write(
        "ranksum.yaml",
        """
        builds:
          app:
            build: cmake {{ source_dir }} && mpif90.openmpi -g -o app {{ source_dir }}/exchange.f90
        """);
    project.scenario(
        "s",
        ONCE + "ctest: app\ncount_up_to: 1ms\ncollect: {format: safety, compiler: mpicc.openmpi}");

    project.ranksum("run").expect(REGRESSED);

    assertEachOnce(
        findings("s[test=fortran]"),
        """
        waits in MPI_Send to 0, tag 0, at <one>.*2 times
        waits in MPI_Send to 0, tag 0, at <two>.*2 times
        sends 1 MPI_INTEGER in MPI_Send at <two>, .* expects 1 MPI_REAL in MPI_Recv at <real>
        """);
    assertEachOnce(findings("s[test=python]"), "waits in MPI_Send to 1, tag 0, at swap.py:3");
    project.ranksum("approve", "--reason", "an old code").expect(OK);
    project.replace("swap.py", "world = ", "\nworld = ");
    project.ranksum("run", "--filter", "*python*").expect(OK);
  }
}
